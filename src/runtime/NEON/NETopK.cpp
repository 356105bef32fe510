#include "arm_compute/runtime/NEON/functions/NETopK.h"

#include "src/cpu/topk/TopKRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
NETopK::NETopK() : INEFunction("TopK") {}

void NETopK::configure(const ITensor *src, ITensor *values, ITensor *indices, const TopKInfo &info)
{
    const plan::TopKPlan plan =
        plan::plan_top_k(plan::info_of(src), plan::info_of(values), plan::info_of(indices), info);
    if (values != nullptr)
        plan.values.fill_in(*values->info());
    plan.indices.fill_in(*indices->info());
    adopt<cpu::TopKRecipe>(plan, {src, values, indices});
}

Status NETopK::validate(const ITensorInfo *src, const ITensorInfo *values, const ITensorInfo *indices,
                        const TopKInfo &info)
{
    return plan::status_of([&] { plan::plan_top_k(src, values, indices, info); });
}
}} // namespace arm_compute::sheaf
