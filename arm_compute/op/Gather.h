#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/op/Call.h"

namespace arm_compute { inline namespace sheaf { namespace op {
/// A gather without state. Call.h describes the three calls, and NEGather and its kin the operators.
template <typename Info>
class SHEAF_API BasicGather
{
public:
    /// Takes an Info, or what an Info takes: `Gather(1)` or `Gather(GatherInfo(1).batch_dims(1))`.
    template <typename... Options>
    explicit BasicGather(Options... options) : _info(options...)
    {
        _info.row_major();
    }

    Status infer(const TensorView &src, const TensorView &indices, TensorView &dst) const;
    Status workspace_bytes(const TensorView &src, const TensorView &indices, const TensorView &dst,
                           unsigned int workers, size_t &bytes) const;
    Status run(const TensorView &src, const TensorView &indices, const TensorView &dst,
               const Context &context = {}) const;

private:
    Info _info;
};

using Gather         = BasicGather<GatherInfo>;
using GatherElements = BasicGather<GatherElementsInfo>;
using GatherND       = BasicGather<GatherNDInfo>;
}}} // namespace arm_compute::sheaf::op
