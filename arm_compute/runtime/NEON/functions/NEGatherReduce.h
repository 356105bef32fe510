#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// An embedding bag or a segment reduction, with no tensor of gathered rows. INEFunction describes the calls.
///
/// With row-major shapes, `dst[s, :] = reduce(weights[e] * decode(table[indices[e]]))` over the picks e of segment s.
/// Sums run in F32, in the order of the picks. An index that is ignored is skipped, and a segment with no pick gives 0.
/// A bad offset or segment id fails run() under every policy.
class SHEAF_API NEGatherReduce : public INEFunction
{
public:
    NEGatherReduce();

    /// Any of these may be null:
    /// - `indices`, and pick e is then row e;
    /// - `segments`, unless the info says by_offsets() or by_ids();
    /// - `weights`, which are F32, one for each pick;
    /// - `winners`, which Max and Min fill with the number of the first pick that has each result (S64), or -1.
    void          configure(const TableTensors<ITensor> &table, const ITensor *indices, const ITensor *segments,
                            const ITensor *weights, ITensor *dst, ITensor *winners, const GatherReduceInfo &info);
    static Status validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                           const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                           const ITensorInfo *winners, const GatherReduceInfo &info);

    /// The same without winners.
    void configure(const TableTensors<ITensor> &table, const ITensor *indices, const ITensor *segments,
                   const ITensor *weights, ITensor *dst, const GatherReduceInfo &info)
    {
        configure(table, indices, segments, weights, dst, nullptr, info);
    }
    static Status validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                           const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                           const GatherReduceInfo &info)
    {
        return validate(table, indices, segments, weights, dst, nullptr, info);
    }
};
}} // namespace arm_compute::sheaf
