#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// ScatterND for programs written against ACL, with its rules: ranks come from num_dimensions(), and a tuple with a
/// component that is negative or too large is silently skipped. New code uses NEScatterND.
class SHEAF_API NEScatter : public INEFunction
{
public:
    NEScatter();

    void          configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                            const ScatterInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterInfo &info);
};
}} // namespace arm_compute::sheaf
