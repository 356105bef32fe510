#pragma once

#include "arm_compute/function_info/TopKInfo.h"
#include "arm_compute/op/Call.h"

namespace arm_compute { inline namespace sheaf { namespace op {
/// TopK without state. Call.h describes the three calls, and NETopK the operator. `values` may be left out.
/// Along a dense last axis, with k up to 100, it can do without its workspace.
class SHEAF_API TopK
{
public:
    explicit TopK(const TopKInfo &info) : _info(info) { _info.row_major(); }
    TopK(int64_t k, int axis) : TopK(TopKInfo(k, axis)) {}

    /// The indices get the info's type, or else keep theirs, or else get S32.
    Status infer(const TensorView &src, TensorView &values, TensorView &indices) const;
    Status workspace_bytes(const TensorView &src, const TensorView &values, const TensorView &indices,
                           unsigned int workers, size_t &bytes) const;
    Status run(const TensorView &src, const TensorView &values, const TensorView &indices,
               const Context &context = {}) const;

private:
    TopKInfo _info;
};
}}} // namespace arm_compute::sheaf::op
