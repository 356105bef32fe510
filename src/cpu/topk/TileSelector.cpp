#include "src/cpu/topk/TileSelector.h"

#include "src/cpu/CopyElements.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
Kernel<RankFloatTile> float_network_for(const RowFormat &format, Isa isa)
{
    size_t places = 2;
    while (places < format.k)
        places *= 2;
    const bool fits = format.k > 1 && format.kind == ElementKind{sizeof(float), true} &&
                      format.length >= std::max(places, RankFloatTile::shortest);
    return fits ? find_kernel<RankFloatTile>(isa, {places, format.along.src == sizeof(float)})
                : Kernel<RankFloatTile>();
}
} // namespace

TileSelector::Method TileSelector::method_for(const RowFormat &format, const CpuTraits &traits, bool is_lean)
{
    constexpr size_t fewest_lanes = 4;

    const size_t size      = format.kind.size;
    const size_t row_bytes = format.length * size;
    // Longer rows lose nothing by going block by block, and threads can share them.
    if (format.k == 1 && format.along.src == size && format.length >= group_length && row_bytes <= traits.slab())
        return Method::best_only;
    if (format.length <= RankTile::longest && format.k <= RankTile::largest_k && format.across.count >= fewest_lanes)
        return is_lean ? Method::one_by_one : Method::in_lanes;
    if (format.across.src != size || format.along.src == size || format.across.count == 1 || is_lean)
        return Method::one_by_one;
    if (row_bytes <= traits.stays_in_l2())
        return Method::transposed;
    return RowSelector::best_block_length(format) != 0 ? Method::in_segments : Method::one_by_one;
}

TileSelector::TileSelector(const RowFormat &format, const CpuTraits &traits, bool is_lean)
    : _format(format), _method(method_for(format, traits, is_lean)),
      _row_selector(format, _method == Method::transposed ? format.kind.size : format.along.src,
                    _method == Method::best_only || (is_lean && format.along.src == format.kind.size)
                        ? 0
                        : RowSelector::best_block_length(format),
                    traits.isa, _scratch),
      _write(find_kernel<WriteResults>(Isa::portable, {format.kind.size, format.index_size}))
{
    const size_t size = format.kind.size;
    const size_t rows = std::min(format.across.count, tile_width);
    if (_method == Method::best_only)
        _find_best = find_kernel<FindBest>(traits.isa, format.kind);
    else if (_method != Method::one_by_one)
        _transpose = find_kernel<Transpose>(traits.isa, size);

    if (_method == Method::in_lanes)
    {
        _rank_tile       = find_kernel<RankTile>(traits.isa, format.kind);
        _rank_float_tile = float_network_for(format, traits.isa);
        _tile_step       = tile_width * size;
        _tile            = _scratch.add(format.length, _tile_step);
    }
    else if (_method == Method::transposed || _method == Method::in_segments)
    {
        size_t row_bytes = format.length * size;
        if (_method == Method::in_segments)
        {
            const size_t block_bytes = _row_selector.block_length() * size;
            _segment_blocks          = std::max<size_t>(traits.stays_in_l1() / rows / block_bytes, 1);
            row_bytes                = _segment_blocks * block_bytes;
            _block_maxima            = _scratch.add(rows * _row_selector.blocks(), size);
        }
        // An odd number of cache lines, so that the rows do not compete for one set.
        _tile_step = ((row_bytes + cache_line - 1) / cache_line | 1U) * cache_line;
        _tile      = _scratch.add(rows, _tile_step);
    }
}

void TileSelector::select(const Row &first, size_t rows, const uint8_t *block_maxima, Worker &worker) const
{
    switch (_method)
    {
    case Method::one_by_one: return select_row(first, first.src, block_maxima, worker);
    case Method::in_lanes: return select_in_lanes(first, rows, worker);
    case Method::in_segments: return select_in_segments(first, rows, worker);
    case Method::best_only:
        size_t positions[tile_width];
        worker.run.note(Strategy::best_only);
        _find_best(positions, first.src, _format.across.src, rows, _format.length, _format.rule);
        return _write(first, _format.along, _format.across, rows, positions, tile_width);
    case Method::transposed:
        worker.run.note(Strategy::transposed);
        _transpose(worker.scratch + _tile, _tile_step, first.src, _format.along.src, _format.length, rows);
        for (size_t row = 0; row < rows; ++row)
            select_row(_format.row(first, row), worker.scratch + _tile + row * _tile_step, nullptr, worker);
    }
}

void TileSelector::select_row(const Row &row, const uint8_t *elements, const uint8_t *block_maxima,
                              Worker &worker) const
{
    worker.run.note(_row_selector.blocks() != 0 ? Strategy::block_maxima : Strategy::shortlist);
    _write(row, _format.along, _format.across, size_t{1}, _row_selector.select(elements, block_maxima, worker.scratch),
           size_t{1});
}

void TileSelector::select_in_segments(const Row &first, size_t rows, Worker &worker) const
{
    const size_t   size   = _format.kind.size;
    const size_t   blocks = _row_selector.blocks();
    const size_t   length = _row_selector.block_length();
    uint8_t *const tile   = worker.scratch + _tile;
    uint8_t *const maxima = worker.scratch + _block_maxima;
    worker.run.note(Strategy::transposed);
    for (size_t block = 0; block < blocks; block += _segment_blocks)
    {
        const size_t count = std::min(_segment_blocks, blocks - block);
        _transpose(tile, _tile_step, first.src + block * length * _format.along.src, _format.along.src, count * length,
                   rows);
        for (size_t row = 0; row < rows; ++row)
            _row_selector.find_block_maxima(maxima + (row * blocks + block) * size, tile + row * _tile_step, size,
                                            count, nullptr);
    }
    for (size_t row = 0; row < rows; ++row)
        select_row(_format.row(first, row), _format.row(first, row).src, maxima + row * blocks * size, worker);
}

void TileSelector::select_in_lanes(const Row &first, size_t rows, Worker &worker) const
{
    size_t positions[RankTile::largest_k * tile_width];
    for (uint32_t failed = rank(positions, first, rows, worker); failed != 0; failed &= failed - 1)
    {
        const size_t        row     = __builtin_ctz(failed);
        const size_t *const winners = _row_selector.select(_format.row(first, row).src, nullptr, worker.scratch);
        for (size_t place = 0; place < _format.k; ++place)
            positions[place * tile_width + row] = winners[place];
    }
    _write(first, _format.along, _format.across, rows, positions, tile_width);
}

uint32_t TileSelector::rank(size_t *positions, const Row &first, size_t rows, Worker &worker) const
{
    // Beyond this many rows, the exact network is quicker than taking them one by one.
    constexpr int    most_failures         = 2;
    constexpr size_t tiles_before_next_try = 15;

    // The networks take a line of one element from each row. That for floats also transposes dense rows by itself.
    const bool is_dense = _format.along.src == _format.kind.size;
    const bool has_lines =
        _format.across.src == _format.kind.size && (rows == tile_width || has_room_to_overread(first, worker));
    uint8_t *const tile  = worker.scratch + _tile;
    const uint8_t *lines = has_lines ? first.src : tile;
    const size_t   step  = has_lines ? _format.along.src : _tile_step;
    if (!has_lines && !is_dense)
        pack_tile(tile, first, rows);

    const uint32_t own_rows = (1U << rows) - 1;
    if (worker.exact_tiles > 0)
        --worker.exact_tiles;
    else if (_rank_float_tile && (rows == tile_width || has_lines))
    {
        const uint32_t failed =
            own_rows & _rank_float_tile(positions, is_dense ? first.src : lines, is_dense ? _format.across.src : step,
                                        _format.length, _format.k, _format.rule);
        if (failed == 0 || __builtin_popcount(failed) <= most_failures)
        {
            worker.run.note(Strategy::float_network);
            return failed;
        }
        worker.exact_tiles = tiles_before_next_try;
    }
    if (!has_lines && is_dense)
        pack_tile(tile, first, rows);
    worker.run.note(Strategy::network);
    return own_rows & _rank_tile(positions, lines, step, _format.length, _format.k, _format.rule);
}

bool TileSelector::has_room_to_overread(const Row &first, const Worker &worker) const
{
    const size_t reach = (_format.length - 1) * _format.along.src + _tile_step;
    return worker.dense_end != nullptr && reach <= static_cast<size_t>(worker.dense_end - first.src);
}

void TileSelector::pack_tile(uint8_t *tile, const Row &first, size_t rows) const
{
    const size_t size = _format.kind.size;
    if (rows < tile_width)
        std::memset(tile, 0, _format.length * _tile_step);
    if (_format.along.src == size)
        return _transpose(tile, _tile_step, first.src, _format.across.src, rows, _format.length);
    for (size_t line = 0; line < _format.length; ++line)
        copy_elements(tile + line * _tile_step, size, first.src + line * _format.along.src, _format.across.src, rows,
                      size);
}
}}} // namespace arm_compute::sheaf::cpu
