#include "arm_compute/runtime/CL/functions/CLTopK.h"
#include "src/runtime/CL/Calls.h"

namespace arm_compute { inline namespace sheaf {
CLTopK::CLTopK() : ICLFunction("TopK") {}

void CLTopK::configure(const ICLTensor *src, ICLTensor *values, ICLTensor *indices, const TopKInfo &info)
{
    set_operator(make_operator(
        gpu::writer_of(plan::plan_top_k(plan::info_of(src), plan::info_of(values), plan::info_of(indices), info)),
        {src, values, indices}));
}

Status CLTopK::validate(const ITensorInfo *src, const ITensorInfo *values, const ITensorInfo *indices,
                        const TopKInfo &info)
{
    return plan::status_of(
        [&] { check_on_device(gpu::writer_of(plan::plan_top_k(src, values, indices, info)), {src, values, indices}); });
}
}} // namespace arm_compute::sheaf
