#include "src/cpu/scatter/Split.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// With this many lanes, an uneven deal loses less than any cut would.
constexpr size_t enough_lanes = 8;

/// Narrower columns are over before the hardware has noticed that they are streams.
constexpr size_t column_bytes = 2048;

/// Reading an index that belongs to another part costs about as much as applying a small block in cache. So parts by
/// cells gain only if blocks are larger than this, or the table is out of cache.
constexpr size_t cheap_block      = 32;
constexpr size_t near_table_bytes = size_t{1} << 20U;

/// A private table is filled and combined once, which must be little beside the updates that go into it.
constexpr size_t largest_private_table = size_t{256} << 10U;
constexpr size_t updates_per_private   = 32;
} // namespace

void Split::configure(const Lanes &lanes, const plan::LoopNest &nest, bool commutes, size_t dense_bytes)
{
    _whole = {{}, 0, lanes.turn_count, 0, lanes.block};
    cut(By::nothing, 1, 0);
    if (lanes.lane_count >= enough_lanes)
    {
        return;
    }
    const size_t update_bytes = lanes.turn_count * lanes.line.chunk_steps * lanes.block;
    if (commutes && lanes.lane_count == 1 && lanes.turn_count > 1 && dense_bytes != 0 &&
        dense_bytes <= std::min(largest_private_table, update_bytes / updates_per_private))
    {
        cut(By::turns, lanes.turn_count, 1);
    }
    else if (lanes.block >= 4 * column_bytes)
    {
        cut(By::columns, lanes.block / column_bytes, column_bytes);
    }
    else if (!nest.axes.empty() && (lanes.block > cheap_block || lanes.reach > near_table_bytes))
    {
        const size_t row = std::max(nest.axes[0].stride, lanes.block);
        cut(By::cells, (lanes.reach + row - 1) / row, row);
    }
}

void Split::cut(By how, size_t units, size_t unit)
{
    by     = how;
    parts  = std::min(units, most_parts);
    _units = units;
    _unit  = unit;
}

Share Split::share(size_t first, size_t end) const
{
    Share share = _whole;
    if (end - first == parts)
    {
        return share;
    }
    const auto border = [this](size_t part) { return (_units / parts * part + _units % parts * part / parts) * _unit; };
    if (by == By::cells)
    {
        share.cells = {border(first), end == parts ? hole : border(end)};
    }
    else if (by == By::columns)
    {
        share.first_byte = border(first);
        share.bytes      = (end == parts ? share.bytes : border(end)) - share.first_byte;
    }
    else
    {
        share.first_turn = border(first);
        share.end_turn   = border(end);
    }
    return share;
}
}}} // namespace arm_compute::sheaf::cpu
