#pragma once

#include "src/gpu/cl/Api.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// The handles behind opencl_devices(), in its order.
std::vector<cl_device_id> all_devices();
}}} // namespace arm_compute::sheaf::gpu
