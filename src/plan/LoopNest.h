/// \file
/// A plan laid over strides. Padding, views and broadcast indices are all only strides here.
#pragma once

#include "src/plan/IndexPlan.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// A count, and the bytes that one step moves in each operand.
///
/// A scatter's loop with a table stride owns its destinations, and may be split or moved freely. Those without one
/// may collide, and must run whole and in their order.
struct Loop
{
    size_t count  = 1;
    size_t table  = 0;
    size_t index  = 0;
    size_t stream = 0;

    /// The strides of `steps` steps at once.
    Loop times(size_t steps) const { return {count, steps * table, steps * index, steps * stream}; }

    /// The loop over groups of `steps` steps, of which the last may be short.
    Loop in_groups_of(size_t steps) const
    {
        return {(count + steps - 1) / steps, steps * table, steps * index, steps * stream};
    }

    /// Whether this, as the loop outside `inner`, goes on where that one ends.
    bool continues_in(size_t Loop::*operand, const Loop &inner) const
    {
        return this->*operand == inner.*operand * inner.count;
    }
};

using Loops = FixedVector<Loop>;

/// Adds a loop outside the others. Drops it if it runs once, and merges it if it continues the one inside it.
inline void add_outer_loop(Loops &loops, const Loop &loop)
{
    if (loop.count == 1)
        return;
    if (!loops.empty())
    {
        Loop &inner = loops.back();
        if (loop.continues_in(&Loop::table, inner) && loop.continues_in(&Loop::index, inner) &&
            loop.continues_in(&Loop::stream, inner))
        {
            inner.count *= loop.count;
            return;
        }
    }
    loops.push_back(loop);
}

/// The loops of a pass over the indices alone, in which a broadcast is visited once. Never none.
inline Loops index_loops(const Loops &loops)
{
    Loops steps;
    for (const Loop &loop : loops)
        add_outer_loop(steps, {loop.index == 0 ? 1 : loop.count, 0, loop.index, 0});
    if (steps.empty())
        steps.push_back({});
    return steps;
}

/// The product of the counts.
template <typename Loops>
size_t iterations(const Loops &loops)
{
    size_t product = 1;
    for (const auto &loop : loops)
        product *= loop.count;
    return product;
}

/// The table dimension that one component of an index addresses.
struct IndexedAxis
{
    size_t     limit;
    size_t     stride;
    OutOfRange policy;
};

/// At each step of the loops, `block` bytes of the stream pair with those of the table at the loops' table offset plus,
/// for each axis, position * stride. Component c of the index lies at the loops' index offset + c * component_stride.
struct LoopNest
{
    Loops                    loops; ///< Innermost first. May be none.
    FixedVector<IndexedAxis> axes;  ///< None for a plain copy, or for tuples of length 0.
    size_t                   component_stride = 0;
    size_t                   block            = 0;
    DataType                 index_type       = DataType::U8;
    bool                     negative_indices = false; ///< Whether they count from the end. Never for an unsigned type.

    bool empty() const { return block == 0 || iterations(loops) == 0; }

    /// The bytes of table that the indices can address at one step of the loops.
    size_t index_reach() const;
};

/// The nest of a gather (table src, stream dst) or of a scatter (table dst, stream updates).
/// Indices must be checked even if it is empty.
LoopNest loop_nest(const IndexPlan &plan, const TensorDesc &table, const TensorDesc &indices, const TensorDesc &stream);

/// A nest that visits the indices alone, in row-major order, skipping the repeats of a broadcast. Its stream offset
/// plus the component's number is the ordinal that bad_index_message() takes.
LoopNest index_nest(const IndexPlan &plan, const TensorDesc &indices);

/// A nest without axes that copies one tensor (the table) to another of the same shape (the stream).
LoopNest copy_nest(const TensorDesc &from, const TensorDesc &to);
}}} // namespace arm_compute::sheaf::plan
