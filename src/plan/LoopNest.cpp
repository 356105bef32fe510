#include "src/plan/LoopNest.h"

#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
/// As add_outer_loop(), but the block takes the innermost loops that are contiguous in table and stream, under one
/// index.
[[gnu::always_inline]] inline void add_to_nest(LoopNest &nest, const Loop &loop)
{
    if (nest.loops.empty() && loop.index == 0 && loop.table == nest.block && loop.stream == nest.block)
        nest.block *= loop.count;
    else
        add_outer_loop(nest.loops, loop);
}

[[gnu::always_inline]] inline LoopNest with_axes(const IndexPlan &plan, const TensorDesc *table,
                                                 const TensorDesc &indices)
{
    LoopNest nest;
    for (size_t component = 0; component < plan.lowering.axes.size(); ++component)
    {
        const size_t dim = plan.lowering.axes[component];
        nest.axes.push_back(
            {plan.table_shape.extent(dim), table == nullptr ? 0 : table->strides[dim], plan.policy(component)});
    }
    nest.index_type       = plan.index_type;
    nest.negative_indices = plan.negative_indices && has_sign(plan.index_type);
    nest.component_stride = plan.lowering.tuples ? indices.strides[0] : 0;
    return nest;
}
} // namespace

size_t LoopNest::index_reach() const
{
    size_t reach = block;
    for (const IndexedAxis &axis : axes)
        reach += axis.limit == 0 ? 0 : (axis.limit - 1) * axis.stride;
    return reach;
}

LoopNest loop_nest(const IndexPlan &plan, const TensorDesc &table, const TensorDesc &indices, const TensorDesc &stream)
{
    LoopNest nest               = with_axes(plan, &table, indices);
    nest.block                  = table.element_size;
    const size_t *stream_stride = stream.strides;
    for (const StreamDim &dim : plan.lowering.stream)
    {
        const size_t step = *stream_stride++;
        if (dim.extent != 1)
            add_to_nest(nest, {static_cast<size_t>(dim.extent), table.strides[dim.table_dim],
                               nest.axes.empty() ? 0 : indices.strides[dim.index_dim], step});
    }
    return nest;
}

LoopNest index_nest(const IndexPlan &plan, const TensorDesc &indices)
{
    LoopNest nest    = with_axes(plan, nullptr, indices);
    size_t   ordinal = nest.axes.size();
    for (size_t dim = plan.lowering.tuples ? 1 : 0; dim < plan.index_shape.rank(); ++dim)
    {
        const size_t count = plan.index_shape.extent(dim);
        if (count == 0 || indices.strides[dim] != 0)
        {
            add_outer_loop(nest.loops, {count, 0, indices.strides[dim], ordinal});
        }
        ordinal *= count;
    }
    nest.block = nest.axes.size();
    return nest;
}

LoopNest copy_nest(const TensorDesc &from, const TensorDesc &to)
{
    LoopNest nest;
    nest.block = to.element_size;
    for (size_t dim = 0; dim < to.shape.rank(); ++dim)
        add_to_nest(nest, {to.shape.extent(dim), from.strides[dim], 0, to.strides[dim]});
    return nest;
}
}}} // namespace arm_compute::sheaf::plan
