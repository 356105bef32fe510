#include "src/cpu/topk/TileSelector.h"

#include <algorithm>
#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
Kernel<RankFloatTile> float_network_for(const Problem &problem)
{
    size_t places = 2;
    while (places < problem.k)
    {
        places *= 2;
    }
    const bool rows_are_dense = problem.along.table == sizeof(float);
    const bool fits           = problem.kind == ElementKind{sizeof(float), true} &&
                      problem.length >= std::max(places, RankFloatTile::shortest) &&
                      (rows_are_dense || problem.across.table == sizeof(float));
    return fits ? find_kernel<RankFloatTile>({places, rows_are_dense}) : Kernel<RankFloatTile>();
}
} // namespace

TileSelector::Method TileSelector::method_for(const Problem &problem)
{
    constexpr size_t fewest_rows            = 4;
    constexpr size_t longest_transposed_row = size_t{512} << 10U;

    const size_t size = problem.kind.size;
    if (problem.across.count < fewest_rows)
    {
        return Method::one_by_one;
    }
    if (problem.length <= RankTile::longest && problem.k <= RankTile::largest_k)
    {
        return Method::in_lanes;
    }
    const bool side_by_side = problem.across.table == size && problem.along.table != size;
    return side_by_side && problem.length <= longest_transposed_row / size ? Method::transposed : Method::one_by_one;
}

void TileSelector::configure(const Problem &problem, Layout &scratch)
{
    const size_t size = problem.kind.size;
    _problem          = problem;
    _method           = method_for(problem);
    _write_row        = writer_for<1>(problem);
    _write_tile       = writer_for<tile_width>(problem);
    _transpose        = find_kernel<Transpose>(size);
    _rank_tile        = find_kernel<RankTile>(problem.kind);
    _row_selector.configure(problem, _method == Method::transposed ? size : problem.along.table, scratch);
    if (_method == Method::in_lanes)
    {
        _rank_float_tile = float_network_for(problem);
        _tile_step       = tile_width * size;
        _tile            = scratch.add(problem.length, _tile_step);
        _positions       = scratch.add(problem.k * tile_width, sizeof(size_t));
    }
    else if (_method == Method::transposed)
    {
        // An odd number of cache lines, so that the rows do not compete for one set.
        _tile_step = ((problem.length * size + 63) / 64 | 1U) * 64;
        _tile      = scratch.add(tile_width, _tile_step);
    }
}

void TileSelector::run(Row first, size_t rows, const uint8_t *bests, Piece &piece) const
{
    switch (_method)
    {
    case Method::one_by_one:
        _write_row(_problem, first, 1, _row_selector.select(first.src, bests, piece.scratch));
        break;
    case Method::in_lanes: run_in_lanes(first, rows, piece); break;
    case Method::transposed: run_transposed(first, rows, piece.scratch); break;
    }
}

uint32_t TileSelector::rank_exactly(size_t *positions, Row first, size_t rows, uint8_t *scratch) const
{
    const size_t   size   = _problem.kind.size;
    const size_t   length = _problem.length;
    uint8_t *const tile   = scratch + _tile;

    const bool is_tile_already = rows == tile_width && _problem.across.table == size;
    if (rows < tile_width)
    {
        std::memset(tile, 0, length * _tile_step);
    }
    if (!is_tile_already && _problem.along.table == size)
    {
        _transpose(tile, _tile_step, first.src, _problem.across.table, rows, length);
    }
    else if (!is_tile_already)
    {
        for (size_t row = 0; row < rows; ++row)
        {
            copy_elements(tile + row * size, _tile_step, first.moved(_problem.across, row).src, _problem.along.table,
                          length, size);
        }
    }
    return _rank_tile(positions, is_tile_already ? first.src : tile,
                      is_tile_already ? _problem.along.table : _tile_step, length, _problem.k, _problem.rule);
}

uint32_t TileSelector::rank(size_t *positions, Row first, size_t rows, Piece &piece) const
{
    // Beyond this many rows, the exact network is quicker than taking them one by one.
    constexpr int    most_failures         = 2;
    constexpr size_t tiles_before_next_try = 15;

    if (piece.exact_tiles > 0)
    {
        --piece.exact_tiles;
    }
    else if (_rank_float_tile && rows == tile_width)
    {
        const size_t   step = _problem.along.table == sizeof(float) ? _problem.across.table : _problem.along.table;
        const uint32_t failed =
            _rank_float_tile(positions, first.src, step, _problem.length, _problem.k, _problem.rule);
        if (failed == 0 || __builtin_popcount(failed) <= most_failures)
        {
            return failed;
        }
        piece.exact_tiles = tiles_before_next_try;
    }
    return rank_exactly(positions, first, rows, piece.scratch);
}

void TileSelector::run_in_lanes(Row first, size_t rows, Piece &piece) const
{
    auto *const positions = reinterpret_cast<size_t *>(piece.scratch + _positions);
    for (uint32_t failed = rank(positions, first, rows, piece); failed != 0; failed &= failed - 1)
    {
        const size_t        row = __builtin_ctz(failed);
        const size_t *const winners =
            _row_selector.select(first.moved(_problem.across, row).src, nullptr, piece.scratch);
        for (size_t place = 0; place < _problem.k; ++place)
        {
            positions[place * tile_width + row] = winners[place];
        }
    }
    _write_tile(_problem, first, rows, positions);
}

void TileSelector::run_transposed(Row first, size_t rows, uint8_t *scratch) const
{
    _transpose(scratch + _tile, _tile_step, first.src, _problem.along.table, _problem.length, rows);
    for (size_t row = 0; row < rows; ++row)
    {
        _write_row(_problem, first.moved(_problem.across, row), 1,
                   _row_selector.select(scratch + _tile + row * _tile_step, nullptr, scratch));
    }
}
}}} // namespace arm_compute::sheaf::cpu
