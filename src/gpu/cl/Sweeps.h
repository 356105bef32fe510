/// \file
/// From the plan's loop nests to the sweeps that kernels walk.
#pragma once

#include "src/gpu/cl/Recipe.h"
#include "src/plan/LoopNest.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// The piece size that leaves blocks in one piece.
constexpr size_t whole_blocks = SIZE_MAX;

/// Finding its line costs a work-item as much as several steps do, so a large launch gives it up to this many.
constexpr size_t most_steps_per_item = 64;

struct Loop
{
    size_t  count = 1;
    Offsets strides{};

    /// Whether the loop only visits other slices of the same blocks. See Offsets.
    bool is_slice() const { return strides.number == 0; }

    /// Whether a scatter's loop may hit a cell twice, and so must keep its order.
    bool is_ordered() const { return strides.table == 0; }
};

/// A plan::LoopNest placed in its buffers, with its blocks numbered.
struct Nest
{
    Nest(const Recipe &recipe, const plan::LoopNest &nest, const Offsets &start);

    /// The nest with only those loops for which `keeps` is true.
    template <typename Predicate>
    Nest only(const Predicate &keeps) const
    {
        Nest kept  = *this;
        kept.loops = {};
        for (const Loop &loop : loops)
        {
            if (keeps(loop))
            {
                kept.loops.push_back(loop);
            }
        }
        return kept;
    }

    /// The nest of the blocks' first slices, which has one step for each number.
    Nest without_slices() const;

    size_t iterations() const { return plan::iterations(loops); }

    Offsets                                origin;
    plan::FixedVector<Loop, MAX_LOOPS + 1> loops; ///< Innermost first.
    size_t                                 block;
    size_t                                 warp;         ///< As in Limits.
    size_t                                 grain;        ///< As in Sweep.
    size_t                                 enough_items; ///< For the whole device.
};

/// Nothing is divided by a count of 0, which gives that of 1.
Count count_of(size_t value);

/// Where the first elements of three operands lie.
Offsets origin_of(const Recipe &recipe, Argument table, Argument indices, Argument stream);

/// One line for each step of the nest's loops.
Lines lines_of(const Nest &nest, Arrays &arrays);

/// Deals out a nest that is not empty, in pieces of at most `piece` bytes and at most `most_steps` of them per
/// work-item. That is 1, or at least STEPS.
Sweep sweep_of(Nest nest, Arrays &arrays, size_t piece = MOVE_BYTES, size_t most_steps = most_steps_per_item);

inline Work work_of(const Sweep &sweep)
{
    return {sweep.items, sweep.steps};
}
}}} // namespace arm_compute::sheaf::gpu
