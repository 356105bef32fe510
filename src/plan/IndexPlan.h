/// \file
/// A validated gather or scatter, free of back ends and of strides.
#pragma once

#include "src/plan/Lowering.h"
#include "src/plan/MemoryRules.h"
#include "src/plan/TensorRules.h"

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/ScatterInfo.h"

#include <array>

namespace arm_compute { inline namespace sheaf { namespace plan {
struct IndexPlan
{
    Reporter   report;
    Lowering   lowering;
    Shape      table_shape; ///< The table is a gather's src, or a scatter's dst.
    Shape      index_shape;
    DataType   index_type;
    OutOfRange out_of_range;
    bool       negative_indices;
    Output     dst;

    const char *table_name = "src"; ///< In the message about a bad index.

    /// The policy that holds on the axis of one component: an empty axis turns Clamp and Wrap into Error.
    OutOfRange policy(size_t component) const
    {
        const bool is_empty = table_shape[lowering.axes[component]] == 0;
        return is_empty && out_of_range != OutOfRange::Ignore ? OutOfRange::Error : out_of_range;
    }

    /// Whether some index value would be an error.
    bool can_fail() const;

    /// The error for the element of the indices that is `ordinal`-th in row-major order.
    /// `index` is its value widened to 64 bits, with its sign if its type has one.
    std::string bad_index_message(uint64_t ordinal, uint64_t index) const;

    /// Those of a gather.
    static constexpr std::array<Parameter, 3> parameters()
    {
        return {{{"src", Role::Input}, {"indices", Role::Input}, {"dst", Role::Output}}};
    }
};

struct ScatterPlan : IndexPlan
{
    ScatterFunction function;
    bool            include_self;
    bool            zero_initialization; ///< If so, src is not read.
    bool wide_sums; ///< Add or Sub of 16-bit floats in F32, rounded once. False for other functions and types.

    std::array<Parameter, 4> parameters() const
    {
        return {{{"src", zero_initialization ? Role::Unread : Role::InputOrOutput},
                 {"updates", Role::Input},
                 {"indices", Role::Input},
                 {"dst", Role::Output}}};
    }
};

/// Throws a StatusError. Info is the options class of a gather, or ACL's int axis, which brings ACL's rules.
template <typename Info>
IndexPlan plan_gather(const TensorDesc &src, const TensorDesc &indices, const TensorDesc &dst, const Info &info);
template <>
IndexPlan plan_gather(const TensorDesc &src, const TensorDesc &indices, const TensorDesc &dst, const int &info);

/// Throws a StatusError. Info is the options class of a scatter, or ACL's ScatterInfo, which brings ACL's rules.
template <typename Info>
ScatterPlan plan_scatter(const TensorDesc &src, const TensorDesc &updates, const TensorDesc &indices,
                         const TensorDesc &dst, const Info &info);
template <>
ScatterPlan plan_scatter(const TensorDesc &src, const TensorDesc &updates, const TensorDesc &indices,
                         const TensorDesc &dst, const ScatterInfo &info);
}}} // namespace arm_compute::sheaf::plan
