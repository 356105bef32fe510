#pragma once

#include "src/cpu/fused/Grouping.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// One worker's part of a GatherReduce, on its stack.
///
/// It resolves a window of picks at a time, and hands the micro-kernel batches of the segments that meet the window.
/// A table that the kernel cannot read is first decoded into L1, a few rows at a time. Results that are not adjacent
/// F32 pass through L1 too. So nothing grows with the picks, or with the width: wide rows are taken in tiles.
class SegmentReducer
{
public:
    SegmentReducer(const plan::SegmentPlan &plan, const Grouping &grouping, const Run &run);

    /// Returns false at a bad index or offset.
    bool reduce(size_t first_segment, size_t end_segment, size_t first_column, size_t end_column);

private:
    static constexpr size_t tile_values    = 1024;
    static constexpr size_t decoded_values = 4096;

    /// Consecutive picks, without those that are ignored.
    struct Window
    {
        size_t         begin;
        size_t         end;
        bool           has_holes;
        const uint8_t *weights;

        Offsets                              rows;
        std::array<float, window_picks>      collected_weights;
        std::array<int32_t, window_picks>    numbers;
        std::array<uint16_t, chunk_capacity> kept_before;

        /// Where a pick is in these lists.
        size_t place_of(size_t pick) const { return has_holes ? kept_before[pick - begin] : pick - begin; }
    };

    void choose_kernels();
    bool reduce_segments(size_t first, size_t count);
    bool open_window(size_t begin, size_t end);
    void close_holes();

    /// Takes the picks from `_pick` on, for as many of `count` segments as fit a batch. `ends` are theirs.
    /// Returns how many it has finished, and leaves the ends of those unspecified.
    size_t reduce_batch(size_t segment, uint64_t *ends, size_t count);
    void   point_at_picks(size_t place, size_t count);

    const plan::SegmentPlan &_plan;
    const Grouping          &_grouping;
    const Run               &_run;
    TableRows                _table;
    Matrix<uint8_t>          _dst;
    Matrix<uint8_t>          _winners;

    // These hold for a tile.
    Columns                _columns{};
    size_t                 _ahead         = 0;
    size_t                 _most_picks    = 0; ///< In a batch.
    size_t                 _most_segments = 0;
    Kernel<ReduceSegments> _reduce;
    Kernel<DecodeRows>     _decode;
    Kernel<StoreRows>      _store;
    Kernel<StoreRows>      _store_winners;

    size_t  _pick = 0;
    Batch   _batch{};
    Window  _window;
    Offsets _decoded_rows; ///< Where each starts in _decoded.

    template <typename T, size_t Count>
    struct alignas(cache_line) Scratch : std::array<T, Count>
    {};
    Scratch<float, tile_values>    _earlier_values;
    Scratch<int32_t, tile_values>  _earlier_winners;
    Scratch<float, tile_values>    _new_values;
    Scratch<int32_t, tile_values>  _new_winners;
    Scratch<float, decoded_values> _decoded;
};
}}} // namespace arm_compute::sheaf::cpu
