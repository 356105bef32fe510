#pragma once

#include "src/cpu/fused/Grouping.h"
#include "src/cpu/fused/PickWindow.h"
#include "src/cpu/fused/SegmentKernels.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Some columns of a GatherReduce, up to tile_values, on a worker's stack.
///
/// It resolves a window of picks at a time, and hands the micro-kernel batches from it. A table that the kernel cannot
/// read is first decoded into L1, a few rows at a time. Results that it cannot write pass through L1 too. So nothing
/// grows with the picks.
class SegmentReducer
{
public:
    SegmentReducer(const plan::SegmentPlan &plan, const Grouping &grouping, const Run &run, Columns columns);

    /// Up to window_picks segments. Returns false at a bad index or offset.
    bool reduce(size_t first, size_t count);

private:
    void point_at_picks(size_t place, size_t count);
    void point_at_ends(size_t begin, size_t end, const uint64_t *ends, size_t whole);
    void reduce_batch(size_t first, size_t whole, size_t picks);

    const Grouping &_grouping;
    const Run      &_run;
    Columns         _columns;
    TableRows       _table;
    Matrix<uint8_t> _dst;
    Matrix<uint8_t> _winners;
    SegmentKernels  _kernels;
    Batch           _batch{};
    PickWindow      _window;
    Offsets         _places;       ///< The ends of a batch, where they are not the caller's offsets.
    Offsets         _decoded_rows; ///< Where each starts in _decoded.
    Unfinished      _unfinished;

    alignas(cache_line) std::array<float, tile_values> _new_values;
    alignas(cache_line) std::array<int32_t, tile_values> _new_winners;
    alignas(cache_line) std::array<float, decoded_values> _decoded;
};
}}} // namespace arm_compute::sheaf::cpu
