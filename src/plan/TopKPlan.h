#pragma once

#include "arm_compute/function_info/TopKInfo.h"
#include "src/plan/LoopNest.h"
#include "src/plan/TensorRules.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// A validated TopK, free of back ends and of strides.
struct TopKPlan
{
    Reporter report;
    size_t   axis;
    size_t   length; ///< Of src along the axis.
    size_t   k;
    bool     largest;
    Output   values; ///< Filled in even if the caller wants none: its type is that of src.
    Output   indices;

    static constexpr std::array<Parameter, 3> parameters()
    {
        return {{{"src", Role::Input}, {"values", Role::Output}, {"indices", Role::Output}}};
    }
};

/// Throws a StatusError. `values` may be left out.
TopKPlan plan_top_k(const TensorDesc &src, const TensorDesc &values, const TensorDesc &indices, const TopKInfo &info);

/// A TopK laid over strides. In each loop the table is src, and the stream is the values.
struct RowNest
{
    Loop  along; ///< Along the axis. Its count is the length of a row of src.
    Loops rows;  ///< Innermost first. May be none.
};

RowNest row_nest(const TopKPlan &plan, const TensorDesc &src, const TensorDesc &values, const TensorDesc &indices);
}}} // namespace arm_compute::sheaf::plan
