#include "arm_compute/runtime/NEON/functions/NETopK.h"

#include "src/cpu/topk/TopKRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
NETopK::NETopK() : INEFunction("TopK") {}

void NETopK::configure(const ITensor *src, ITensor *values, ITensor *indices, const TopKInfo &info)
{
    const auto make_plan = [&](const plan::TensorDesc *tensors)
    {
        plan::TopKPlan plan = plan::plan_top_k(tensors[0], tensors[1], tensors[2], info);
        if (values != nullptr)
            plan.values.fill_in(*values->info());
        plan.indices.fill_in(*indices->info());
        return plan;
    };
    adopt<cpu::TopKRecipe>({src, values, indices}, make_plan);
}

Status NETopK::validate(const ITensorInfo *src, const ITensorInfo *values, const ITensorInfo *indices,
                        const TopKInfo &info)
{
    return plan::status_of([&] { plan::plan_top_k(src, values, indices, info); });
}
}} // namespace arm_compute::sheaf
