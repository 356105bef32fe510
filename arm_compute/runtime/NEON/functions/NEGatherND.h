#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Picks one slice per tuple of indices. In row-major order, `dst[b.., i.., s..] = src[b.., indices[b.., i.., :],
/// s..]`. A tuple lies along the innermost dimension of the indices, and its first component addresses the outermost
/// dimension of src after the batch. INEFunction describes the three calls.
class SHEAF_API NEGatherND : public INEFunction
{
public:
    NEGatherND();

    void configure(const ITensor *src, const ITensor *indices, ITensor *dst, const GatherNDInfo &info = GatherNDInfo());
    static Status validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherNDInfo &info = GatherNDInfo());
};
}} // namespace arm_compute::sheaf
