#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>
#include <string>
#include <vector>

namespace arm_compute { inline namespace sheaf {
/// An OpenCL device, as its driver describes it.
struct CLDeviceInfo
{
    size_t      number; ///< Its place in opencl_devices().
    std::string name;
    std::string platform;
    std::string version;
    bool        is_gpu;
};

/// The devices of every platform, GPUs first. Empty if no OpenCL library or driver is installed.
/// A platform that fails is left out.
SHEAF_API std::vector<CLDeviceInfo> opencl_devices();

/// Whether opencl_devices() has any.
SHEAF_API bool opencl_is_available();

/// The device that CLScheduler::default_init() takes: the first, unless the environment variable SHEAF_CL_DEVICE gives
/// a number or a part of a name. Throws std::runtime_error, with what to install or to choose from, if there is none.
SHEAF_API CLDeviceInfo default_opencl_device();
}} // namespace arm_compute::sheaf
