#pragma once

#include "src/cpu/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A run's segments as offsets into one order of the picks, whichever way they were given.
class Grouping
{
public:
    /// Throws for a bad id, for a bad index if it sorts, and for offsets whose ends are wrong. The run must have room
    /// for an IdSort, if it has ids.
    Grouping(const plan::SegmentPlan &plan, const Picks &given, Run &run);

    const Picks &picks() const { return _picks; }

    /// The offset of one segment, unchecked.
    uint64_t offset(size_t segment) const;

    /// The offsets of up to window_picks segments, and their end. Returns whether they keep the rule.
    bool read(size_t first, size_t count, Offsets &offsets) const;

    /// Throws for the first offset that breaks the rule, if there is one.
    void check_offsets() const;

private:
    const plan::SegmentPlan &_plan;
    DataType                 _type;
    List                     _offsets;
    ListResolver             _resolver;
    Picks                    _picks;
    uint32_t                 _on_stack[Resources::stack_scratch / sizeof(uint32_t)];
};
}}} // namespace arm_compute::sheaf::cpu
