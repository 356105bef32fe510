#pragma once

#include "src/cpu/ukernels/topk/Specs.h"
#include "src/plan/TopKPlan.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// What every row of a TopK has in common.
struct RowFormat
{
    RowFormat(const plan::TopKPlan &plan, const plan::Loop &along_axis, const plan::Loop &across_rows);

    /// A later row of a tile.
    Row row(const Row &first, size_t number) const
    {
        return {first.src + number * across.src, first.values + number * across.values,
                first.indices + number * across.indices};
    }

    ElementKind kind;
    KeyRule     rule;
    size_t      length;
    size_t      k; ///< At least 1.
    size_t      index_size;
    RowLoop     along;  ///< Within a row. Its count is k.
    RowLoop     across; ///< From one row of a tile to the next.
};
}}} // namespace arm_compute::sheaf::cpu
