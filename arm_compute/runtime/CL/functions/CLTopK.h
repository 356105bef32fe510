#pragma once

#include "arm_compute/function_info/TopKInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NETopK on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLTopK : public ICLFunction
{
public:
    CLTopK();

    void          configure(const ICLTensor *src, ICLTensor *values, ICLTensor *indices, const TopKInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *values, const ITensorInfo *indices,
                           const TopKInfo &info);
};
}} // namespace arm_compute::sheaf
