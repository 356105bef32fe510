#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Picks one element per index: `dst[p] = src[p with p[axis] = indices[p]]`.
/// The indices have the rank of src, any length on the axis, and at most the extent of src elsewhere; dst has their
/// shape. INEFunction describes the three calls.
class SHEAF_API NEGatherElements : public INEFunction
{
public:
    NEGatherElements();

    void          configure(const ITensor *src, const ITensor *indices, ITensor *dst, const GatherElementsInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherElementsInfo &info);
};
}} // namespace arm_compute::sheaf
