#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NEGatherDequantize on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLGatherDequantize : public ICLFunction
{
public:
    CLGatherDequantize();

    void          configure(const TableTensors<ICLTensor> &table, const ICLTensor *indices, ICLTensor *dst,
                            const GatherDequantizeInfo &info);
    static Status validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherDequantizeInfo &info);
};
}} // namespace arm_compute::sheaf
