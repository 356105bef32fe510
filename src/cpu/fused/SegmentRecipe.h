#pragma once

#include "src/cpu/fused/Grouping.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// GatherReduce. It is immutable, so threads may share it, and it borrows its plan.
///
/// Threads share the picks and the segments evenly, as in a merge path: a step is a pick, or the end of a segment. A
/// cut falls between two segments, or between the columns of one that is too long for one thread.
class SegmentRecipe
{
public:
    SegmentRecipe(const plan::SegmentPlan &plan, const plan::TensorDesc * /*tensors*/, const CpuTraits &traits)
        : _plan(plan), _indices(traits.isa, plan)
    {}

    /// None, except with many segment ids. A run cannot do with less than one worker needs.
    size_t workspace_bytes(const Resources &resources) const;

    /// Throws for a bad offset or id, or else for a bad index.
    void run(Run &run) const;

private:
    struct Cut
    {
        size_t segment;
        size_t column;
    };

    Work work() const;
    Cut  cut_at(size_t step, const Grouping &grouping, size_t workers) const;
    bool reduce_steps(size_t begin, size_t end, const Grouping &grouping, const Run &run) const;

    const plan::SegmentPlan &_plan;
    ListResolver             _indices;
};
}}} // namespace arm_compute::sheaf::cpu
