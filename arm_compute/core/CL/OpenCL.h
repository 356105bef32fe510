/// \file
/// Khronos's C++ bindings, set to OpenCL 1.2 with exceptions. To choose other versions, define their macros first.
#pragma once

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_ENABLE_EXCEPTIONS
#endif

#include "arm_compute/core/CL/CLDevices.h"

#include <CL/opencl.hpp>
