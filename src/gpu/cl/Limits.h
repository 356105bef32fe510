#pragma once

#include <cstddef>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// What a device can do. It is all that validate() and the choice of kernels know about it.
struct Limits
{
    size_t group_size;   ///< The most work-items of a group: a power of two.
    size_t warp;         ///< The neighbouring work-items whose loads go to memory together.
    size_t local_memory; ///< In bytes.
    size_t compute_units;
    size_t largest_buffer; ///< In bytes.
    bool   has_int64;
    bool   has_f64;
    bool   has_exact_division;
};

// These come from the sizes of Mali and Adreno GPUs, and have not been tuned on any.

/// The work-items that keep a compute unit busy.
constexpr size_t items_per_unit = 1024;

/// The warps that a launch gives each compute unit before its work-items take more steps. They fill it several times,
/// so that the last to finish leave little idle.
constexpr size_t warps_per_unit = 256;

/// Panfrost and msm reset the GPU after a job of 500 ms. A step that waits for memory takes up to about 0.4 us, and a
/// small GPU completes about 150 such steps per us. So a launch within these two limits takes 200 ms at most.
constexpr size_t most_serial_steps     = size_t{1} << 18U;
constexpr size_t most_steps_per_launch = size_t{1} << 25U;
}}} // namespace arm_compute::sheaf::gpu
