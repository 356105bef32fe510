#pragma once

#include "src/cpu/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A run's segments as offsets into one order of the picks, whichever way they were given. Ids are put in order by a
/// stable counting sort, so each segment keeps the order of its picks.
class Grouping
{
public:
    /// Throws for a bad id, and for offsets whose ends are wrong. The run must have room for scratch_bytes().
    Grouping(const plan::SegmentPlan &plan, Run &run);

    static size_t scratch_bytes(const plan::SegmentPlan &plan);

    /// The number of the pick at each place, or null if that is the place itself.
    const int32_t *order() const { return _order; }

    /// The offset of one segment, unchecked.
    uint64_t offset(size_t segment) const;

    /// The offsets of `count` segments, and their end: at most chunk_capacity in all. Returns whether they keep the
    /// rule.
    bool read(size_t first, size_t count, uint64_t *offsets) const;

    /// Throws for the first offset that breaks the rule, if there is one.
    void check_offsets() const;

private:
    void sort_by_id(Run &run);

    const plan::SegmentPlan &_plan;
    DataType                 _type;
    List                     _offsets;
    ListResolver             _resolver;
    const int32_t           *_order = nullptr;
    uint32_t                 _on_stack[Resources::stack_scratch / sizeof(uint32_t)];
};
}}} // namespace arm_compute::sheaf::cpu
