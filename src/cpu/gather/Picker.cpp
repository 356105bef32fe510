#include "src/cpu/gather/Picker.h"

#include "src/cpu/gather/GeneralGather.h"
#include "src/cpu/index/OneIndex.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Form = PickDirectly::Form;

/// Up to these, any other kernel takes longer to find and to start than this one takes to finish.
constexpr size_t few_blocks = 8;
constexpr size_t few_bytes  = size_t{64} << 10U;

constexpr size_t stream_ahead = 1024;

/// A row that takes less than a 4-byte element in four from its table is not worth prefetching whole.
constexpr size_t fastest_table_pace = 16;
} // namespace

Picker::Picker(const plan::LoopNest &nest, const CpuTraits &traits)
{
    const size_t index_size = plan::size_of(nest.index_type);
    levels                  = !nest.loops.empty() && nest.loops[0].index != 0 ? 1 : 0;
    column                  = levels == 1 ? nest.loops[0] : plan::Loop{1, 0, index_size, nest.block};
    row                     = levels < nest.loops.size() ? nest.loops[levels++] : plan::Loop();
    if (nest.axes.size() != 1 || nest.axes[0].limit == 0 || column.index != index_size || column.stream != nest.block)
        return;

    const PlainAxis axis   = plain_axis(nest, nest.axes[0]);
    const size_t    stride = nest.axes[0].stride;
    const size_t    blocks = plan::iterations(nest.loops);
    layout                 = {axis, stride, nest.block, row.table, row.index, row.stream};
    layout.index_ahead     = 2 * stream_ahead;
    layout.dst_ahead       = stream_ahead;
    layout.table_ahead     = std::max(row.table, 4 * stream_ahead);
    if (column.table == 0 && blocks <= few_blocks && blocks * nest.block <= few_bytes)
    {
        kernel   = find_kernel<PickDirectly>(Isa::portable, {Form::few, index_size, 0});
        strategy = Strategy::few_blocks;
    }
    else if (column.table == 0 && stride == nest.block)
    {
        const size_t pace = row.table == 0 ? 0 : (axis.limit * stride + column.count - 1) / column.count;
        layout.table_pace = pace <= fastest_table_pace ? pace : 0;
        if (axis.limit <= PickDirectly::most_lookup_entries && column.count >= PickDirectly::fewest_lookups)
            kernel = find_kernel<LookUpBytes>(traits.isa, {Form::lookup, index_size, nest.block});
        if (kernel)
            strategy = Strategy::lookup;
        else
            kernel = find_kernel<PickDirectly>(traits.isa, {Form::list, index_size, nest.block});
    }
    else if (column.table == nest.block && std::max<uint64_t>(axis.limit, stride) <= largest_narrow_axis)
        kernel = find_kernel<PickDirectly>(traits.isa, {Form::columns, index_size, nest.block});
}

bool Picker::hand_over(const plan::LoopNest &nest, const GatherPointers &at, size_t count, size_t rows, size_t done,
                       const Run &run) const
{
    const auto gather = [&](const GatherPointers &first, size_t columns, size_t height)
    {
        plan::LoopNest part = nest;
        part.axes[0].stride = layout.stride;
        part.loops          = {};
        plan::add_outer_loop(part.loops, {columns, column.table, column.index, column.stream});
        plan::add_outer_loop(part.loops, {height, row.table, row.index, row.stream});
        if (part.empty())
            return true;
        const GeneralGather general(part, run.traits);
        general.note(run);
        return general.gather_alone(first);
    };
    const size_t begun_rows = (done + count - 1) / count;
    return gather(at + row.times(done / count) + column.times(done % count), begun_rows * count - done, 1) &&
           gather(at + row.times(begun_rows), count, rows - begun_rows);
}
}}} // namespace arm_compute::sheaf::cpu
