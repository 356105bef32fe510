#include "src/cpu/scatter/Split.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// With this many lanes, an uneven deal loses less than any cut would.
constexpr size_t enough_lanes = 8;
constexpr size_t usual_parts  = 16;

/// Narrower columns are over before the hardware has noticed that they are streams.
constexpr size_t column_bytes = 2048;

/// Reading an index that belongs to another part costs about as much as applying a small block in cache. So parts by
/// cells gain only if blocks are larger than this, or the table is out of cache.
constexpr size_t cheap_block      = 32;
constexpr size_t near_table_bytes = size_t{1} << 20U;

/// A private table is filled and combined once, which must be little beside the updates that go into it.
constexpr size_t largest_private_table = size_t{256} << 10U;
constexpr size_t updates_per_private   = 32;

/// In a dense table, no block straddles a multiple of this.
size_t finest_stride(const Lanes &lanes, const plan::LoopNest &nest)
{
    size_t finest = lanes.reach;
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        finest = axis.limit > 1 ? std::min(finest, axis.stride) : finest;
    }
    return finest;
}

/// Even one thread gains from taking the table a slab at a time, each copied and then updated while it is in L2. The
/// price is a pass over the indices for each slab, and reading the updates out of order. Only large blocks can pay it.
size_t cached_slabs(const Lanes &lanes)
{
    constexpr size_t best_slab      = size_t{128} << 10U;
    constexpr size_t smallest_block = 1024;
    constexpr size_t bytes_per_pass = 64;
    if (lanes.block < smallest_block || lanes.block > best_slab || lanes.reach <= Split::largest_slab)
    {
        return 1;
    }
    const size_t slabs = std::min({lanes.reach / best_slab, lanes.block / bytes_per_pass, Split::most_parts});
    return lanes.reach / slabs <= Split::largest_slab ? slabs : 1;
}
} // namespace

void Split::configure(const Lanes &lanes, const plan::LoopNest &nest, bool commutes, size_t dense_bytes)
{
    _whole = {{}, 0, lanes.turn_count, 0, lanes.block};
    cut(By::nothing, 1, 0, 1);
    if (lanes.lane_count >= enough_lanes)
    {
        return;
    }
    const size_t update_bytes = lanes.lane_steps() * lanes.block;
    const size_t row          = finest_stride(lanes, nest);
    const size_t rows         = (lanes.reach + row - 1) / row;
    const size_t slabs        = cached_slabs(lanes);
    if (commutes && lanes.lane_count == 1 && lanes.turn_count > 1 && dense_bytes != 0 &&
        dense_bytes <= std::min(largest_private_table, update_bytes / updates_per_private))
    {
        cut(By::turns, lanes.turn_count, 1, usual_parts);
    }
    else if (slabs > 1 && update_bytes >= lanes.reach / 4)
    {
        cut(By::cells, rows, row, std::max(slabs, usual_parts));
        parts_per_share = std::max<size_t>(parts / slabs, 1);
    }
    else if (lanes.block >= 4 * column_bytes)
    {
        cut(By::columns, lanes.block / column_bytes, column_bytes, usual_parts);
    }
    else if (rows > 1 && (lanes.block > cheap_block || lanes.reach > near_table_bytes))
    {
        cut(By::cells, rows, row, usual_parts);
    }
}

void Split::cut(By how, size_t units, size_t unit, size_t wanted_parts)
{
    by              = how;
    parts           = std::min(units, wanted_parts);
    parts_per_share = parts;
    _units          = units;
    _unit           = unit;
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
