#include "arm_compute/runtime/NEON/functions/NEScatter.h"
#include "arm_compute/runtime/NEON/functions/NEScatterElements.h"
#include "arm_compute/runtime/NEON/functions/NEScatterND.h"
#include "arm_compute/runtime/NEON/functions/NEScatterSlices.h"
#include "src/cpu/scatter/ScatterRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
auto planner(ITensor *dst, const Info &info)
{
    return [dst, &info](const plan::TensorDesc *tensors)
    {
        plan::ScatterPlan plan = plan::plan_scatter(tensors[0], tensors[1], tensors[2], tensors[3], info);
        plan.dst.fill_in(*dst->info());
        return plan;
    };
}

template <typename Info>
Status validated(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices, const ITensorInfo *dst,
                 const Info &info)
{
    return plan::status_of([&] { plan::plan_scatter(src, updates, indices, dst, info); });
}
} // namespace

NEScatterSlices::NEScatterSlices() : INEFunction("ScatterSlices") {}

void NEScatterSlices::configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                                const ScatterSlicesInfo &info)
{
    adopt<cpu::ScatterRecipe>({src, updates, indices, dst}, planner(dst, info));
}

Status NEScatterSlices::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                                 const ITensorInfo *dst, const ScatterSlicesInfo &info)
{
    return validated(src, updates, indices, dst, info);
}

NEScatterElements::NEScatterElements() : INEFunction("ScatterElements") {}

void NEScatterElements::configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                                  const ScatterElementsInfo &info)
{
    adopt<cpu::ScatterRecipe>({src, updates, indices, dst}, planner(dst, info));
}

Status NEScatterElements::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                                   const ITensorInfo *dst, const ScatterElementsInfo &info)
{
    return validated(src, updates, indices, dst, info);
}

NEScatterND::NEScatterND() : INEFunction("ScatterND") {}

void NEScatterND::configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                            const ScatterNDInfo &info)
{
    adopt<cpu::ScatterRecipe>({src, updates, indices, dst}, planner(dst, info));
}

Status NEScatterND::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                             const ITensorInfo *dst, const ScatterNDInfo &info)
{
    return validated(src, updates, indices, dst, info);
}

NEScatter::NEScatter() : INEFunction("Scatter") {}

void NEScatter::configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                          const ScatterInfo &info)
{
    adopt<cpu::ScatterRecipe>({src, updates, indices, dst}, planner(dst, info));
}

Status NEScatter::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterInfo &info)
{
    return validated(src, updates, indices, dst, info);
}
}} // namespace arm_compute::sheaf
