/// \file
/// A validated gather or scatter, free of back ends and of strides. The plan_ functions throw a StatusError.
#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/ScatterInfo.h"
#include "src/plan/Lowering.h"
#include "src/plan/TensorRules.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
struct IndexPlan
{
    Reporter    report;
    Lowering    lowering;
    TensorShape table_shape; ///< The table is a gather's src, or a scatter's dst.
    TensorShape index_shape;
    DataType    index_type;
    OutOfRange  out_of_range;
    bool        negative_indices;
    Output      dst;

    /// The policy that holds on the axis of one component: an empty axis turns Clamp and Wrap into Error.
    OutOfRange policy(size_t component) const;

    /// Whether some index value would be an error.
    bool can_fail() const;

    /// The error for the element of the indices that is `ordinal`-th in row-major order.
    /// `index` is its value widened to 64 bits, with its sign if its type has one.
    std::string bad_index_message(uint64_t ordinal, uint64_t index) const;
};

struct ScatterPlan : IndexPlan
{
    ScatterFunction function;
    bool            include_self;
    bool            zero_initialization; ///< If so, src is no operand.
    bool wide_sums; ///< Add or Sub of 16-bit floats in F32, rounded once. False for other functions and types.
};

IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                      const GatherInfo &info);
IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                      const GatherElementsInfo &info);
IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                      const GatherNDInfo &info);
/// With ACL's rules.
IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis);

ScatterPlan plan_scatter(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                         const ITensorInfo *dst, const ScatterElementsInfo &info);
ScatterPlan plan_scatter(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                         const ITensorInfo *dst, const ScatterNDInfo &info);
/// With ACL's rules.
ScatterPlan plan_scatter(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                         const ITensorInfo *dst, const ScatterInfo &info);
}}} // namespace arm_compute::sheaf::plan
