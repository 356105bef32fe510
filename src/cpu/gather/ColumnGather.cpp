#include "src/cpu/gather/ColumnGather.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t rows_ahead = 6;

size_t strip_width(const PickRows &layout, const CpuTraits &traits)
{
    // A strip of one line uses half of each pair of lines that the hardware fetches, so two may take all of L2.
    const size_t fewest_lines = layout.limit <= traits.l2 / (2 * cache_line) ? 2 : 1;
    return std::max<size_t>(traits.stays_in_l2() / layout.limit / cache_line, fewest_lines) * cache_line;
}
} // namespace

bool ColumnGather::suits(const Picker &picker, const CpuTraits &traits)
{
    if (!picker.kernel || picker.column.table == 0 || picker.row.table != 0)
        return false;
    // Even from L3, a strip one line wide beats the whole table. The bound is for the sake of the workspace.
    // Packing reads every row, which pays only if a fair share of them is picked.
    const PickRows &layout = picker.layout;
    const size_t    width  = strip_width(layout, traits);
    return layout.limit > Picker::followed_streams && layout.limit <= 4 * traits.l2 / width &&
           picker.column.count * layout.block >= 2 * width && picker.row.count >= layout.limit / 4;
}

ColumnGather::ColumnGather(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits)
    : _picker(picker), _table_stride(picker.layout.stride)
{
    PickRows &layout   = _picker.layout;
    layout.stride      = strip_width(layout, traits);
    layout.index_ahead = rows_ahead * layout.index_step;
    layout.dst_ahead   = rows_ahead * layout.dst_step;
    _picker.strategy   = Strategy::column_strips;
    _strips.push_back(picker.column.in_groups_of(layout.stride / layout.block));
    for (size_t level = picker.levels; level < nest.loops.size(); ++level)
        _strips.push_back(nest.loops[level]);
}

Work ColumnGather::work() const
{
    const PickRows &layout = _picker.layout;
    return {plan::iterations(_strips), (layout.limit + _picker.row.count) * layout.stride,
            layout.limit * layout.stride};
}

void ColumnGather::pack(uint8_t *strip, const uint8_t *table, size_t bytes) const
{
    const size_t rows = _picker.layout.limit, from_step = _table_stride, to_step = _picker.layout.stride;
    for (size_t left = rows; left > 0; --left, strip += to_step, table += from_step)
    {
        const uint8_t *const coming = left > rows_ahead ? table + rows_ahead * from_step : table;
        size_t               at     = 0;
        for (; at + cache_line <= bytes; at += cache_line)
        {
            __builtin_prefetch(coming + at);
            std::memcpy(strip + at, table + at, cache_line);
        }
        __builtin_prefetch(coming + bytes - 1);
        if (at != bytes)
            std::memcpy(strip + at, table + at, bytes - at);
    }
}

bool ColumnGather::gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const
{
    const size_t width         = _picker.layout.stride / nest.block;
    const auto   gather_strips = [&](size_t begin, size_t end, uint8_t *packed)
    {
        for (Odometer strip(_strips, begin); begin < end; ++begin, strip.next())
        {
            const GatherPointers at      = first + strip;
            const size_t         columns = std::min(width, _picker.column.count - strip.counter(0) * width);
            pack(packed, at.table, columns * nest.block);
            if (!_picker.pick(nest, {packed, at.indices, at.stream}, columns, _picker.row.count, run))
                return false;
        }
        return true;
    };
    return run.share(work(), gather_strips);
}
}}} // namespace arm_compute::sheaf::cpu
