/// \file
/// Finds OpenCL when it is first called, so that a program starts, and can use the CPU, on a machine without it.
#pragma once

#include <string>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// The address of an OpenCL function, or null.
void *entry_point(const char *name);

/// Why no OpenCL library could be loaded, or an empty string if one has been.
const std::string &loading_failure();
}}} // namespace arm_compute::sheaf::gpu
