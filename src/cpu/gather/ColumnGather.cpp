#include "src/cpu/gather/ColumnGather.h"

#include "src/cpu/gather/GeneralGather.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t rows_ahead = 6;

size_t strip_width(const PickRows &layout, const CpuTraits &traits)
{
    // A strip of one line uses half of each pair of lines that the hardware fetches, so two may take all of L2.
    const size_t fewest_lines = layout.axis.limit <= traits.l2 / (2 * cache_line) ? 2 : 1;
    return std::max<size_t>(traits.stays_in_l2() / layout.axis.limit / cache_line, fewest_lines) * cache_line;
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
    return layout.axis.limit > Picker::followed_streams && layout.axis.limit <= 4 * traits.l2 / width &&
           picker.column.count * layout.block >= 2 * width && picker.row.count >= layout.axis.limit / 4;
}

ColumnGather::ColumnGather(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits) : _picker(picker)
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
    return {plan::iterations(_strips), (layout.axis.limit + _picker.row.count) * layout.stride,
            layout.axis.limit * layout.stride};
}

bool ColumnGather::gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const
{
    const size_t width        = _picker.layout.stride / nest.block;
    const auto   gather_strip = [&](const auto &strip, uint8_t *packed)
    {
        const GatherPointers at      = first + strip;
        const size_t         columns = std::min(width, _picker.column.count - strip.counter(0) * width);
        plan::LoopNest       packing;
        packing.block = columns * nest.block;
        packing.loops.push_back({_picker.layout.axis.limit, nest.axes[0].stride, 0, _picker.layout.stride});
        GeneralGather(packing, run.traits).gather_alone({at.table, nullptr, packed});
        return _picker.pick(nest, {packed, at.indices, at.stream}, columns, _picker.row.count, run);
    };
    return share_steps(run, _strips, work().cost, work().scratch, gather_strip);
}
}}} // namespace arm_compute::sheaf::cpu
