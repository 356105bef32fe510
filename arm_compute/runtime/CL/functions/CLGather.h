#pragma once

#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/runtime/CL/ICLFunction.h"

#include <type_traits>

namespace arm_compute { inline namespace sheaf {
/// NEGather on OpenCL. ICLFunction describes the calls.
class SHEAF_API CLGather : public ICLFunction
{
public:
    CLGather();

    void          configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst, const GatherInfo &info);
    static Status validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherInfo &info);

    /// The overloads for programs written against ACL, with its rules: ranks come from num_dimensions(), and an index
    /// that is negative or too large silently gives zeros. New code passes a GatherInfo.
    SHEAF_STRICT_WARNING("pass a GatherInfo: with an int axis, a bad index silently gives zeros")
    void configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst, int axis = 0);
    SHEAF_STRICT_WARNING("pass a GatherInfo: with an int axis, a bad index silently gives zeros")
    void configure(const CLCompileContext &compile_context, const ICLTensor *src, const ICLTensor *indices,
                   ICLTensor *dst, int axis = 0);
    SHEAF_STRICT_WARNING("pass a GatherInfo: with an int axis, a bad index silently gives zeros")
    static Status validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis = 0);

    /// `GatherInfo(0).negative_indices()` is a getter, whose result must not pass for ACL's axis.
    template <typename Bool, typename = std::enable_if_t<std::is_same_v<Bool, bool>>>
    void configure(const ICLTensor *, const ICLTensor *, ICLTensor *, Bool) = delete;
    template <typename Bool, typename = std::enable_if_t<std::is_same_v<Bool, bool>>>
    static Status validate(const ITensorInfo *, const ITensorInfo *, const ITensorInfo *, Bool) = delete;
};
}} // namespace arm_compute::sheaf
