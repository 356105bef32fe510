/// \file
/// What GatherDequantize and GatherReduce share: their first operands, and how kernels decode a table.
#pragma once

#include "src/gpu/cl/Recipe.h"
#include "src/plan/SegmentPlan.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
struct Lookup
{
    static constexpr Argument codes{Argument::Operand, plan::LookupPlan::table_at};
    static constexpr Argument scales{Argument::Operand, plan::LookupPlan::scales_at};
    static constexpr Argument zero_points{Argument::Operand, plan::LookupPlan::zero_points_at};
    static constexpr Argument indices{Argument::Operand, plan::LookupPlan::indices_at};
    static constexpr Argument dst{Argument::Operand, plan::LookupPlan::dst_at};
};

/// Call this first: it turns the recipe to the general programs if decode.cl needs them.
TableArgs table_args(Recipe &recipe, const plan::LookupPlan &plan);

/// The first two dimensions of an operand. Zeros for one that is left out.
Matrix matrix_of(const Recipe &recipe, Argument operand);

/// The format of Formats.h that stands for a float type.
Word format_of(DataType type);
}}} // namespace arm_compute::sheaf::gpu
