#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// NEGatherND on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLGatherND : public ICLFunction
{
public:
    CLGatherND();

    void          configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst,
                            const GatherNDInfo &info = GatherNDInfo());
    static Status validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherNDInfo &info = GatherNDInfo());
};
}} // namespace arm_compute::sheaf
