#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Copies src to dst, then combines each `updates[p]` into `dst[p with p[axis] = indices[p]]`, in row-major order.
/// The indices have the rank of src, any length on the axis, and at most the extent of src elsewhere; the updates have
/// their shape. Pass one tensor as src and dst to work in place, at a cost that follows the updates alone.
/// INEFunction describes the three calls.
class SHEAF_API NEScatterElements : public INEFunction
{
public:
    NEScatterElements();

    void          configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                            const ScatterElementsInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterElementsInfo &info);
};
}} // namespace arm_compute::sheaf
