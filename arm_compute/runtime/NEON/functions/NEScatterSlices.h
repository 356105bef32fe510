#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Gather's inverse. Copies src to dst, then combines `updates[b.., o.., i.., s..]` into
/// `dst[b.., o.., indices[b.., i..], s..]`, in row-major order: `index_copy`, `index_add`, or a write to a KV cache.
/// The updates have the shape that a Gather would give. Pass one tensor as src and dst to work in place, at a cost that
/// follows the updates alone.
/// INEFunction describes the three calls.
class SHEAF_API NEScatterSlices : public INEFunction
{
public:
    NEScatterSlices();

    void          configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                            const ScatterSlicesInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterSlicesInfo &info);
};
}} // namespace arm_compute::sheaf
