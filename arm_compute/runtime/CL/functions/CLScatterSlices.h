#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NEScatterSlices on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLScatterSlices : public ICLFunction
{
public:
    CLScatterSlices();

    void          configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices, ICLTensor *dst,
                            const ScatterSlicesInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterSlicesInfo &info);
};
}} // namespace arm_compute::sheaf
