#include "src/cpu/gather/DirectGather.h"

#include "src/cpu/index/OneIndex.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t tile_elements = 8192;

/// Shorter rows are better folded into one run by the general strategy, unless they are few.
constexpr size_t shortest_row = 8;

/// If so, it pays to prefetch each block, unless the blocks come in order. Only a long list can do that here.
bool is_far(const PickRows &layout, const CpuTraits &traits)
{
    return layout.axis.limit > Picker::followed_streams && layout.axis.limit * layout.stride > 2 * traits.l2;
}

/// Whether a sample of a row's indices lie close enough together for the hardware to prefetch their blocks.
bool come_in_order(const plan::LoopNest &nest, const uint8_t *indices, size_t count)
{
    const size_t step = count / 4 * plan::size_of(nest.index_type);
    for (size_t quarter = 0; quarter < 3; ++quarter, indices += step)
    {
        const uint64_t advance = read_index(indices + step, nest.index_type) - read_index(indices, nest.index_type);
        if (advance > count / 4 * cache_line / nest.block)
            return false;
    }
    return true;
}
} // namespace

bool DirectGather::suits(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits)
{
    const bool is_long_list = picker.column.table == 0 && picker.column.count >= tile_elements / 2;
    return picker.kernel && (is_long_list || !is_far(picker.layout, traits)) &&
           (picker.column.count >= shortest_row || plan::iterations(nest.loops) <= shortest_row * picker.column.count);
}

DirectGather::DirectGather(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits)
    : _picker(picker), _table_is_far(is_far(picker.layout, traits))
{
    // The last part of a row takes the remainder, so that none is too short for a lookup.
    const size_t parts = std::max<size_t>(picker.column.count / tile_elements, 1);
    _tile_columns      = parts == 1 ? picker.column.count : tile_elements;
    _tile_rows         = std::clamp<size_t>(tile_elements / picker.column.count, 1, picker.row.count);
    if (parts > 1 || _table_is_far)
        _picker.layout.table_pace = 0;
    _tiles.push_back(picker.column.times(_tile_columns));
    _tiles[0].count = parts;
    _tiles.push_back(picker.row.in_groups_of(_tile_rows));
    for (size_t level = picker.levels; level < nest.loops.size(); ++level)
        _tiles.push_back(nest.loops[level]);
}

bool DirectGather::gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const
{
    const auto gather_tile = [&](const auto &tile, uint8_t * /*scratch*/)
    {
        const bool   is_last      = tile.counter(0) + 1 == _tiles[0].count;
        const size_t count        = is_last ? _picker.column.count - tile.counter(0) * _tile_columns : _tile_columns;
        const size_t rows         = std::min(_tile_rows, _picker.row.count - tile.counter(1) * _tile_rows);
        Picker       picker       = _picker;
        picker.layout.looks_ahead = _table_is_far && !come_in_order(nest, first.indices + tile.index, count);
        if (picker.layout.looks_ahead)
        {
            picker.layout.axis.from_end = 0; // After a negative index, only the general strategy prefetches.
            run.note(Strategy::prefetch);
        }
        return picker.pick(nest, first + tile, count, rows, run);
    };
    return share_steps(run, _tiles, _tile_columns * _tile_rows * (nest.block + sizeof(uint64_t)), 0, gather_tile);
}
}}} // namespace arm_compute::sheaf::cpu
