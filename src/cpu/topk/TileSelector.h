#pragma once

#include "src/cpu/topk/RowSelector.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Runs TopK on a tile: some rows that follow each other in the innermost loop over rows.
class TileSelector
{
public:
    /// Adds its buffers to `scratch`.
    void configure(const Problem &problem, Layout &scratch);

    /// The most rows that a tile may have.
    size_t width() const { return _method == Method::one_by_one ? 1 : tile_width; }

    const RowSelector &row_selector() const { return _row_selector; }

    /// What one piece of work carries from tile to tile.
    struct Piece
    {
        uint8_t *scratch;
        size_t   exact_tiles = 0; ///< How many more tiles skip the floating-point network, which gave up on the last.
    };

    /// `bests` is null, or the survey of a tile's only row.
    void run(Row first, size_t rows, const uint8_t *bests, Piece &piece) const;

private:
    enum class Method : uint8_t
    {
        one_by_one,
        in_lanes,  ///< Short rows, each in one lane of a sorting network.
        transposed ///< Rows that lie side by side, on an outer axis, are made dense together and then go one by one.
    };

    static Method method_for(const Problem &problem);

    /// Both return a bit for each row that they failed to rank.
    uint32_t rank_exactly(size_t *positions, Row first, size_t rows, uint8_t *scratch) const;
    uint32_t rank(size_t *positions, Row first, size_t rows, Piece &piece) const;

    void run_in_lanes(Row first, size_t rows, Piece &piece) const;
    void run_transposed(Row first, size_t rows, uint8_t *scratch) const;

    Problem     _problem{};
    Method      _method = Method::one_by_one;
    RowSelector _row_selector;
    Writer      _write_row  = nullptr;
    Writer      _write_tile = nullptr;

    size_t _tile      = 0;
    size_t _tile_step = 0;
    size_t _positions = 0;

    Kernel<Transpose>     _transpose;
    Kernel<RankTile>      _rank_tile;
    Kernel<RankFloatTile> _rank_float_tile;
};
}}} // namespace arm_compute::sheaf::cpu
