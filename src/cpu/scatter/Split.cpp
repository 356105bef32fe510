#include "src/cpu/scatter/Split.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Narrower columns are over before the hardware has noticed that they are streams.
constexpr size_t column_bytes = 2048;

/// A private table is filled and combined once, which must be little beside the updates that go into it.
constexpr size_t updates_per_private = 32;

/// In a dense table, no block straddles a multiple of this.
size_t finest_stride(const Partitions &partitions, const plan::LoopNest &nest)
{
    size_t finest = partitions.reach;
    for (const plan::IndexedAxis &axis : nest.axes)
        finest = axis.limit > 1 ? std::min(finest, axis.stride) : finest;
    return finest;
}

/// Even one thread gains from taking the table a slab at a time, each copied and then updated while it is in L2. The
/// price is a pass over the indices for each slab, and reading the updates out of order. Only large blocks can pay it.
size_t cached_slabs(const Partitions &partitions, const CpuTraits &traits)
{
    constexpr size_t smallest_block = 1024;
    constexpr size_t bytes_per_pass = 512;
    constexpr size_t most_slabs     = 64;
    if (traits.has_fast_last_level || partitions.block < smallest_block || partitions.block > traits.slab() ||
        partitions.reach <= traits.stays_in_l2() || partitions.updates() * partitions.block < partitions.reach / 4)
        return 1;
    const size_t slabs = std::min({partitions.reach / traits.slab(), partitions.block / bytes_per_pass, most_slabs});
    return partitions.reach / slabs <= traits.stays_in_l2() ? slabs : 1;
}
} // namespace

size_t parts_for_workers(const Partitions &partitions, const Resources &resources)
{
    const size_t cost    = (partitions.block + sizeof(uint64_t)) * partitions.updates();
    const size_t workers = resources.workers_for({partitions.count * resources.workers, cost / resources.workers});
    return (workers + partitions.count - 1) / partitions.count;
}

bool cell_ranges_pay(size_t block, size_t table_bytes, const CpuTraits &traits)
{
    return block >= cache_line || table_bytes > 8 * traits.l2;
}

Split::Split(const Partitions &partitions, const plan::LoopNest &nest, size_t private_bytes, const Resources &resources)
    : _whole{{}, 0, partitions.chunks, 0, partitions.block}
{
    const size_t wanted = parts_for_workers(partitions, resources);
    const size_t slabs  = cached_slabs(partitions, resources.traits);
    if (wanted == 1 && slabs == 1)
        return;
    const size_t row  = finest_stride(partitions, nest);
    const size_t rows = (partitions.reach + row - 1) / row;
    if (wanted > 1 && partitions.count == 1 && partitions.chunks > 1 && private_bytes != 0 &&
        private_bytes <=
            std::min(resources.traits.l2 / 4, partitions.updates() * partitions.block / updates_per_private))
        cut(By::chunks, partitions.chunks, 1, wanted);
    else if (slabs > 1)
        cut(By::cells, rows, row, (slabs + wanted - 1) / wanted * wanted);
    else if (partitions.block >= 4 * column_bytes)
        cut(By::columns, partitions.block / column_bytes, column_bytes, wanted);
    else if (cell_ranges_pay(partitions.block, partitions.reach, resources.traits))
        cut(By::cells, rows, row, wanted);
}

void Split::cut(By how, size_t units, size_t unit, size_t wanted_parts)
{
    parts  = std::min(units, wanted_parts);
    by     = parts > 1 ? how : By::nothing;
    _units = units;
    _unit  = unit;
}

Share Split::share(size_t part) const
{
    const auto border = [this](size_t number)
    { return (_units / parts * number + _units % parts * number / parts) * _unit; };
    const bool is_last = part + 1 == parts;
    Share      share   = _whole;
    if (by == By::cells)
        share.cells = {border(part), is_last ? hole : border(part + 1)};
    else if (by == By::columns)
    {
        share.first_byte = border(part);
        share.bytes      = (is_last ? share.bytes : border(part + 1)) - share.first_byte;
    }
    else if (by == By::chunks)
    {
        share.first_chunk = border(part);
        share.end_chunk   = border(part + 1);
    }
    return share;
}
}}} // namespace arm_compute::sheaf::cpu
