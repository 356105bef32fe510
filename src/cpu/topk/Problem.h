#pragma once

#include "src/cpu/ukernels/topk/Specs.h"
#include "src/plan/TopKPlan.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// What every row of a TopK has in common.
struct Problem
{
    ElementKind kind;
    KeyRule     rule;
    size_t      length;
    size_t      k; ///< At least 1.
    size_t      index_size;
    plan::Loop  along;  ///< The strides within a row.
    plan::Loop  across; ///< The innermost loop over rows.
};

Problem problem_of(const plan::TopKPlan &plan, const plan::RowNest &nest);

/// Where a row starts in each operand. `values` is null if they are left out.
struct Row
{
    const uint8_t *src;
    uint8_t       *values;
    uint8_t       *indices;

    Row moved(size_t src_bytes, size_t value_bytes, size_t index_bytes) const
    {
        return {src + src_bytes, values + value_bytes, indices + index_bytes};
    }
    Row moved(const plan::Loop &loop, size_t steps) const
    {
        return moved(steps * loop.table, steps * loop.stream, steps * loop.index);
    }
};

/// Copies `count` elements of `size` bytes. Each side has its own step.
void copy_elements(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t count, size_t size);

/// Writes the results of `rows` rows that follow each other in `across`, given their winners' positions.
using Writer = void (*)(const Problem &problem, Row first, size_t rows, const size_t *positions);

/// The j-th position of row r is positions[j * Step + r], where Step is 1 or tile_width.
template <size_t Step>
Writer writer_for(const Problem &problem);
}}} // namespace arm_compute::sheaf::cpu
