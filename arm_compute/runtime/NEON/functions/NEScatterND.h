#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Copies src to dst, then combines each `updates[i.., s..]` into `dst[indices[i.., :], s..]`, in row-major order.
/// A tuple lies along the innermost dimension of the indices, and its first component addresses the outermost
/// dimension of dst. Pass one tensor as src and dst to work in place, at a cost that follows the updates alone.
/// INEFunction describes the three calls.
class SHEAF_API NEScatterND : public INEFunction
{
public:
    NEScatterND();

    void          configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                            const ScatterNDInfo &info = ScatterNDInfo());
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterNDInfo &info = ScatterNDInfo());
};
}} // namespace arm_compute::sheaf
