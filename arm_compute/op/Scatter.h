#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/op/Call.h"

namespace arm_compute { inline namespace sheaf { namespace op {
/// A scatter without state. Call.h describes the three calls, and NEScatterSlices and its kin the operators.
/// Pass one view as src and dst to work in place. Mean and wide sums need their workspace.
template <typename Info>
class SHEAF_API BasicScatter
{
public:
    /// Takes an Info, or what an Info takes: `ScatterSlices(2)` or `ScatterND(ScatterNDInfo().include_self(false))`.
    template <typename... Options>
    explicit BasicScatter(Options... options) : _info(options...)
    {
        _info.row_major();
    }

    Status infer(const TensorView &src, const TensorView &updates, const TensorView &indices, TensorView &dst) const;
    Status workspace_bytes(const TensorView &src, const TensorView &updates, const TensorView &indices,
                           const TensorView &dst, unsigned int workers, size_t &bytes) const;
    Status run(const TensorView &src, const TensorView &updates, const TensorView &indices, const TensorView &dst,
               const Context &context = {}) const;

private:
    Info _info;
};

using ScatterSlices   = BasicScatter<ScatterSlicesInfo>;
using ScatterElements = BasicScatter<ScatterElementsInfo>;
using ScatterND       = BasicScatter<ScatterNDInfo>;
}}} // namespace arm_compute::sheaf::op
