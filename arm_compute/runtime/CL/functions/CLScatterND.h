#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NEScatterND on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLScatterND : public ICLFunction
{
public:
    CLScatterND();

    void          configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices, ICLTensor *dst,
                            const ScatterNDInfo &info = ScatterNDInfo());
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterNDInfo &info = ScatterNDInfo());
};
}} // namespace arm_compute::sheaf
