#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

namespace arm_compute { inline namespace sheaf {
/// ScatterND for programs written against ACL, with its rules: ranks come from num_dimensions(), and a tuple with a
/// component that is negative or too large is silently skipped. New code uses CLScatterND.
class SHEAF_API CLScatter : public ICLFunction
{
public:
    CLScatter();

    void          configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices, ICLTensor *dst,
                            const ScatterInfo &info);
    void          configure(const CLCompileContext &compile_context, const ICLTensor *src, const ICLTensor *updates,
                            const ICLTensor *indices, ICLTensor *dst, const ScatterInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterInfo &info);
};
}} // namespace arm_compute::sheaf
