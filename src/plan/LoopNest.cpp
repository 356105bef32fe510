#include "src/plan/LoopNest.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
size_t stride_of(const ITensorInfo &info, size_t dim)
{
    return dim == no_dim ? 0 : info.strides_in_bytes()[dim];
}

/// Turns an innermost loop that is contiguous in table and stream, under one index, into the block.
void take_block(LoopNest &nest, size_t element_size)
{
    nest.block = element_size;
    if (!nest.loops.empty() && nest.loops[0].index == 0 && nest.loops[0].table == element_size &&
        nest.loops[0].stream == element_size)
    {
        nest.block *= nest.loops.take(0).count;
    }
}

LoopNest with_axes(const IndexPlan &plan, const ITensorInfo *table, const ITensorInfo &indices)
{
    LoopNest nest;
    for (size_t component = 0; component < plan.lowering.axes.size(); ++component)
    {
        const size_t dim = plan.lowering.axes[component];
        nest.axes.push_back(
            {plan.table_shape[dim], table == nullptr ? 0 : stride_of(*table, dim), plan.policy(component)});
    }
    nest.component_stride = plan.lowering.tuples ? stride_of(indices, 0) : 0;
    return nest;
}
} // namespace

void add_outer_loop(Loops &loops, const Loop &loop)
{
    if (loop.count == 1)
    {
        return;
    }
    if (!loops.empty())
    {
        Loop &inner = loops.back();
        if (loop.table == inner.table * inner.count && loop.index == inner.index * inner.count &&
            loop.stream == inner.stream * inner.count)
        {
            inner.count *= loop.count;
            return;
        }
    }
    loops.push_back(loop);
}

size_t iterations(const Loops &loops)
{
    size_t product = 1;
    for (const Loop &loop : loops)
    {
        product *= loop.count;
    }
    return product;
}

LoopNest loop_nest(const IndexPlan &plan, const ITensorInfo &table, const ITensorInfo &indices,
                   const ITensorInfo &stream)
{
    LoopNest nest = with_axes(plan, &table, indices);
    for (size_t dim = 0; dim < plan.lowering.stream.size(); ++dim)
    {
        const StreamDim &moves        = plan.lowering.stream[dim];
        const size_t     index_stride = nest.axes.empty() ? 0 : stride_of(indices, moves.index_dim);
        add_outer_loop(nest.loops, {static_cast<size_t>(moves.extent), stride_of(table, moves.table_dim), index_stride,
                                    stride_of(stream, dim)});
    }
    take_block(nest, table.element_size());
    return nest;
}

LoopNest index_nest(const IndexPlan &plan, const ITensorInfo &indices)
{
    LoopNest nest    = with_axes(plan, nullptr, indices);
    size_t   ordinal = nest.axes.size();
    for (size_t dim = plan.lowering.tuples ? 1 : 0; dim < plan.index_shape.rank(); ++dim)
    {
        const size_t count = plan.index_shape[dim];
        if (count == 0 || stride_of(indices, dim) != 0)
        {
            add_outer_loop(nest.loops, {count, 0, stride_of(indices, dim), ordinal});
        }
        ordinal *= count;
    }
    nest.block = nest.axes.size();
    return nest;
}

LoopNest copy_nest(const ITensorInfo &from, const ITensorInfo &to)
{
    LoopNest nest;
    for (size_t dim = 0; dim < to.tensor_shape().rank(); ++dim)
    {
        add_outer_loop(nest.loops, {to.tensor_shape()[dim], stride_of(from, dim), 0, stride_of(to, dim)});
    }
    take_block(nest, to.element_size());
    return nest;
}
}}} // namespace arm_compute::sheaf::plan
