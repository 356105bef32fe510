#pragma once

#include <cstddef>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// What a device can do. It is all that validate() and the choice of kernels know about it.
struct Limits
{
    size_t group_size; ///< Of every work-group, or 0 if the device has too little local memory for any.
    size_t compute_units;
    size_t largest_buffer; ///< In bytes.
    bool   has_f64;
    bool   has_exact_division;
};
}}} // namespace arm_compute::sheaf::gpu
