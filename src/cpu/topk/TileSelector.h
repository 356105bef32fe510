#pragma once

#include "src/cpu/topk/RowSelector.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Runs TopK on a tile: some rows that follow each other in one loop over rows.
class TileSelector
{
public:
    /// A lean one leaves out the strategies that need much scratch.
    TileSelector(const RowFormat &format, const CpuTraits &traits, bool is_lean);

    /// The most rows that a tile may have.
    size_t width() const { return _method == Method::one_by_one ? 1 : tile_width; }
    size_t scratch_bytes() const { return _scratch.size(); }

    const RowFormat   &format() const { return _format; }
    const RowSelector &row_selector() const { return _row_selector; }

    /// What one worker carries from tile to tile.
    struct Worker
    {
        const Run     &run;
        uint8_t       *scratch;
        const uint8_t *dense_end; ///< The end of src, or null if it has gaps.
        size_t exact_tiles = 0;   ///< How many more tiles skip the floating-point network, which gave up on the last.
    };

    /// `block_maxima` is null, or has those of a tile's only row.
    void select(const Row &first, size_t rows, const uint8_t *block_maxima, Worker &worker) const;

private:
    enum class Method : uint8_t
    {
        one_by_one,
        best_only,  ///< Dense rows, with k = 1.
        in_lanes,   ///< Short rows, each in one lane of a sorting network.
        transposed, ///< Rows that lie side by side, on an outer axis, are made dense together and then go one by one.
        in_segments ///< The same for long rows, a segment at a time, of which only the block maxima are kept.
    };

    static Method method_for(const RowFormat &format, const CpuTraits &traits, bool is_lean);

    /// Returns a bit for each row that it failed to rank.
    uint32_t rank(size_t *positions, const Row &first, size_t rows, Worker &worker) const;
    /// Whether the lanes that a short tile leaves over can read other elements of src, which saves packing it.
    bool has_room_to_overread(const Row &first, const Worker &worker) const;
    void pack_tile(uint8_t *tile, const Row &first, size_t rows) const;

    void select_in_lanes(const Row &first, size_t rows, Worker &worker) const;
    void select_in_segments(const Row &first, size_t rows, Worker &worker) const;
    void select_row(const Row &row, const uint8_t *elements, const uint8_t *block_maxima, Worker &worker) const;

    RowFormat       _format;
    Method          _method;
    WorkspaceLayout _scratch;
    RowSelector     _row_selector;

    size_t _tile           = 0;
    size_t _tile_step      = 0;
    size_t _segment_blocks = 0;
    size_t _block_maxima   = 0;

    Kernel<WriteResults>  _write;
    Kernel<FindBest>      _find_best;
    Kernel<Transpose>     _transpose;
    Kernel<RankTile>      _rank_tile;
    Kernel<RankFloatTile> _rank_float_tile;
};
}}} // namespace arm_compute::sheaf::cpu
