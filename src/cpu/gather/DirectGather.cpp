#include "src/cpu/gather/DirectGather.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/cpu/Odometer.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Form = PickDirectly::Form;

constexpr size_t tile_elements = 8192;

/// Past this, the general pass wins by prefetching each block.
constexpr size_t largest_table = size_t{2} << 20U;

/// Shorter rows are better folded into one line by the general pass, unless they are few.
constexpr size_t shortest_row = 8;

/// Up to these, the general pass takes longer to start than to finish.
constexpr size_t few_blocks = 8;
constexpr size_t few_bytes  = 2048;

constexpr size_t stream_ahead = 1024;

/// A row that takes less than a 4-byte element in four from its table is not worth prefetching whole.
constexpr size_t fastest_table_pace = 16;
} // namespace

std::optional<DirectNest> DirectNest::of(const plan::LoopNest &nest, DataType index_type)
{
    if (nest.axes.size() != 1 || nest.axes[0].limit == 0)
    {
        return std::nullopt;
    }
    const size_t     index_size = data_size_from_type(index_type);
    const size_t     stride     = nest.axes[0].stride;
    plan::Loops      outer      = nest.loops;
    const bool       has_line   = !outer.empty() && outer[0].index != 0;
    const plan::Loop line       = has_line ? outer.take(0) : plan::Loop{1, 0, index_size, nest.block};
    const plan::Loop row        = outer.empty() ? plan::Loop() : outer.take(0);
    const bool       is_list    = line.table == 0 && stride == nest.block;
    if (line.index != index_size || line.stream != nest.block || (line.table != 0 && line.table != nest.block))
    {
        return std::nullopt;
    }

    const uint64_t limit = plan::plain_limit(index_type, nest.axes[0].limit);
    const size_t   pace  = is_list && row.table != 0 ? (limit * stride + line.count - 1) / line.count : 0;
    const PickRows layout{limit,
                          stride,
                          nest.block,
                          row.table,
                          row.index,
                          row.stream,
                          2 * stream_ahead,
                          stream_ahead,
                          pace <= fastest_table_pace ? pace : 0};
    const Form     form = is_list ? Form::list : line.table == 0 ? Form::few : Form::columns;
    if (form == Form::columns && std::max<uint64_t>(limit, stride) > largest_narrow_axis)
    {
        return std::nullopt;
    }
    return DirectNest{{form, index_size, nest.block}, layout, line, row, outer};
}

bool DirectGather::configure(const DirectNest &nest)
{
    const plan::Loop &line = nest.line;
    const plan::Loop &row  = nest.row;
    _layout                = nest.layout;
    _pick                  = {};
    if (nest.key.form == Form::list && _layout.limit <= PickDirectly::most_lookup_entries &&
        line.count >= PickDirectly::fewest_lookups)
    {
        _pick = find_kernel<LookUpBytes>({Form::lookup, nest.key.index_size, nest.key.block});
    }
    if (!_pick)
    {
        _pick = find_kernel<PickDirectly>(nest.key);
    }
    const size_t blocks   = line.count * row.count * plan::iterations(nest.outer);
    const bool   is_small = blocks <= few_blocks && blocks * nest.key.block <= few_bytes;
    if (!_pick && is_small && nest.key.form != Form::columns)
    {
        _pick = find_kernel<PickDirectly>({Form::few, nest.key.index_size, 0});
    }
    if (!_pick || (!is_small && _layout.limit * _layout.stride > largest_table) ||
        (line.count < shortest_row && row.count > shortest_row))
    {
        return false;
    }

    // The last part of a row takes the remainder, so that none is too short for a lookup.
    const size_t parts = std::max<size_t>(line.count / tile_elements, 1);
    _columns           = line.count;
    _rows              = row.count;
    _tile_columns      = parts == 1 ? line.count : tile_elements;
    _tile_rows         = std::clamp<size_t>(tile_elements / line.count, 1, row.count);
    if (parts > 1)
    {
        _layout.table_pace = 0;
    }
    _tiles = {};
    _tiles.push_back({parts, _tile_columns * line.table, _tile_columns * line.index, _tile_columns * line.stream});
    _tiles.push_back({(row.count + _tile_rows - 1) / _tile_rows, _tile_rows * row.table, _tile_rows * row.index,
                      _tile_rows * row.stream});
    for (const plan::Loop &loop : nest.outer)
    {
        _tiles.push_back(loop);
    }
    _tile_count = parts * _tiles[1].count * plan::iterations(nest.outer);
    set_range(_tile_count, _tile_columns * _tile_rows * (nest.key.block + sizeof(uint64_t)));
    return true;
}

void DirectGather::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    // Starting an odometer would cost a tiny gather more than its moves.
    if (_tile_count > 1)
        run_tiles(begin, end);
    else if (!_pick(_layout, _stream, _table, _indices, _columns, _rows))
        give_up();
}

[[gnu::noinline]] void DirectGather::run_tiles(size_t begin, size_t end)
{
    for (Odometer at(_tiles, begin); !has_given_up(); at.next())
    {
        const size_t count =
            at.counter(0) + 1 == _tiles[0].count ? _columns - at.counter(0) * _tile_columns : _tile_columns;
        const size_t rows = std::min(_tile_rows, _rows - at.counter(1) * _tile_rows);
        if (!_pick(_layout, _stream + at.stream, _table + at.table, _indices + at.index, count, rows))
        {
            give_up();
        }
        if (++begin == end)
        {
            return;
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
