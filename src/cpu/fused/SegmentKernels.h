#pragma once

#include "src/cpu/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The values that are decoded into L1 at once.
constexpr size_t decoded_values = 4096;

/// The micro-kernels that reduce so many columns of a call, and the batches that they take.
struct SegmentKernels
{
    SegmentKernels(const plan::SegmentPlan &plan, const Run &run, size_t width);

    Kernel<DecodeRows>     decode; ///< For a table that `reduce` cannot read.
    Kernel<ReduceSegments> reduce;
    Kernel<ReduceSegments> unbranched; ///< The same for the shortest segments, if there is one.
    Kernel<StoreRows>      store;      ///< For a dst that `reduce` cannot write.
    Kernel<StoreRows>      store_winners;
    bool                   to_half;

    size_t ahead;
    size_t longest_run = window_picks;
    size_t most_picks;
    size_t most_segments;
};
}}} // namespace arm_compute::sheaf::cpu
