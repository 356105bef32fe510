#pragma once

#include "src/cpu/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// GatherReduce by unsorted ids, without the sort: each pick in turn is combined with its row of dst. It runs on one
/// thread, since skipping the picks of another costs as much as combining them.
///
/// It takes narrow rows of F32, without winners, from a run that has a workspace for the sort.
/// It returns false if it declines, and at a bad id or index.
bool reduce_in_place(const plan::SegmentPlan &plan, const Picks &picks, Run &run);
}}} // namespace arm_compute::sheaf::cpu
