#pragma once

#include "src/cpu/ukernels/topk/Specs.h"
#include "src/plan/TopKPlan.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A count, and the bytes that one step moves in each operand of TopK.
struct RowLoop
{
    RowLoop(const plan::Loop &loop) : count(loop.count), src(loop.table), values(loop.stream), indices(loop.index) {}

    size_t count;
    size_t src;
    size_t values;
    size_t indices;
};

/// What every row of a TopK has in common.
struct RowFormat
{
    RowFormat(const plan::TopKPlan &plan, const plan::Loop &along_axis, const plan::Loop &across_rows);

    ElementKind kind;
    KeyRule     rule;
    size_t      length;
    size_t      k; ///< At least 1.
    size_t      index_size;
    RowLoop     along;  ///< Within a row.
    RowLoop     across; ///< From one row of a tile to the next.
};

/// Where a row starts in each operand. `values` is null if they are left out.
struct Row
{
    const uint8_t *src;
    uint8_t       *values;
    uint8_t       *indices;

    Row moved(const RowLoop &loop, size_t steps) const
    {
        return {src + steps * loop.src, values + steps * loop.values, indices + steps * loop.indices};
    }
};
}}} // namespace arm_compute::sheaf::cpu
