#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NEGatherReduce on OpenCL. ICLFunction describes the calls. A bad offset or id is reported as a bad index is.
class SHEAF_API CLGatherReduce : public ICLFunction
{
public:
    CLGatherReduce();

    /// `indices`, `segments`, `weights` and `winners` may be null, as for NEGatherReduce.
    void          configure(const TableTensors<ICLTensor> &table, const ICLTensor *indices, const ICLTensor *segments,
                            const ICLTensor *weights, ICLTensor *dst, ICLTensor *winners, const GatherReduceInfo &info);
    static Status validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                           const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                           const ITensorInfo *winners, const GatherReduceInfo &info);

    /// The same without winners.
    void configure(const TableTensors<ICLTensor> &table, const ICLTensor *indices, const ICLTensor *segments,
                   const ICLTensor *weights, ICLTensor *dst, const GatherReduceInfo &info)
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
