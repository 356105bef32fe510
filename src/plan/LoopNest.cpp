#include "src/plan/LoopNest.h"

#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
/// Turns an innermost loop that is contiguous in table and stream, under one index, into the block.
inline void take_block(LoopNest &nest, size_t element_size)
{
    nest.block = element_size;
    if (!nest.loops.empty() && nest.loops[0].index == 0 && nest.loops[0].table == element_size &&
        nest.loops[0].stream == element_size)
    {
        nest.block *= nest.loops.take(0).count;
    }
}

inline LoopNest with_axes(const IndexPlan &plan, const TensorDesc *table, const TensorDesc &indices)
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
    LoopNest nest = with_axes(plan, &table, indices);
    for (size_t dim = 0; dim < plan.lowering.stream.size(); ++dim)
    {
        const StreamDim &moves        = plan.lowering.stream[dim];
        const size_t     index_stride = nest.axes.empty() ? 0 : indices.strides[moves.index_dim];
        add_outer_loop(nest.loops, {static_cast<size_t>(moves.extent), table.strides[moves.table_dim], index_stride,
                                    stream.strides[dim]});
    }
    take_block(nest, table.element_size);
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
    for (size_t dim = 0; dim < to.shape.rank(); ++dim)
    {
        add_outer_loop(nest.loops, {to.shape.extent(dim), from.strides[dim], 0, to.strides[dim]});
    }
    take_block(nest, to.element_size);
    return nest;
}
}}} // namespace arm_compute::sheaf::plan
