#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NEGatherElements on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLGatherElements : public ICLFunction
{
public:
    CLGatherElements();

    void configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst, const GatherElementsInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherElementsInfo &info);
};
}} // namespace arm_compute::sheaf
