#pragma once

#include "src/cpu/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Picks in the order of their segments, and the U32 offsets of those.
struct SortedPicks
{
    Picks picks;
    List  offsets;
};

/// A pick as the sort moves it, so that it is later read in order: its row, then any weight, then for winners its
/// number. These are the bytes of each field.
struct Record
{
    size_t row;
    size_t weight;
    size_t number;

    size_t bytes() const { return row + weight + number; }
};

/// A stable counting sort of picks by their ids, so that each segment keeps the order of its picks.
///
/// It cuts the picks into parts, which are counted and moved at the same time. Each has its own counter for every
/// segment, so there are only as many parts as the workspace has room for.
class IdSort
{
public:
    IdSort(const plan::SegmentPlan &plan, const Resources &resources);

    size_t least_bytes() const { return bytes_for(1); }
    size_t best_bytes() const { return bytes_for(_most_parts); }

    /// The result lies in the workspace, or in `on_stack` if least_bytes() fit Resources::stack_scratch. Ids that are
    /// in order are read once, and nothing is moved. Throws for a bad id, and for a bad index if it moves any.
    SortedPicks sort(const Picks &given, Run &run, uint32_t *on_stack) const;

private:
    size_t bytes_for(size_t parts) const;

    const plan::SegmentPlan &_plan;
    Record                   _record;
    size_t                   _most_parts = 1;
};
}}} // namespace arm_compute::sheaf::cpu
