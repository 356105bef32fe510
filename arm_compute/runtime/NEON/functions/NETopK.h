#pragma once

#include "arm_compute/function_info/TopKInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Finds the k best elements along one axis, best first. Ties go to the lower index, NaN ranks above everything, and
/// -0 equals +0. Values are copied from src bit for bit; `values` may be null if only the indices are needed.
/// INEFunction describes the three calls.
class SHEAF_API NETopK : public INEFunction
{
public:
    NETopK();

    void          configure(const ITensor *src, ITensor *values, ITensor *indices, const TopKInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *values, const ITensorInfo *indices,
                           const TopKInfo &info);
};
}} // namespace arm_compute::sheaf
