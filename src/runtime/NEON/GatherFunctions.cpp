#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/NEON/functions/NEGatherElements.h"
#include "arm_compute/runtime/NEON/functions/NEGatherND.h"
#include "src/cpu/gather/GatherRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
auto planner(ITensor *dst, const Info &info)
{
    return [dst, &info](const plan::TensorDesc *tensors)
    {
        plan::IndexPlan plan = plan::plan_gather(tensors[0], tensors[1], tensors[2], info);
        plan.dst.fill_in(*dst->info());
        return plan;
    };
}

template <typename Info>
Status validated(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, const Info &info)
{
    return plan::status_of([&] { plan::plan_gather(src, indices, dst, info); });
}
} // namespace

NEGather::NEGather() : INEFunction("Gather") {}

void NEGather::configure(const ITensor *src, const ITensor *indices, ITensor *dst, const GatherInfo &info)
{
    adopt<cpu::GatherRecipe>({src, indices, dst}, planner(dst, info));
}

Status NEGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                          const GatherInfo &info)
{
    return validated(src, indices, dst, info);
}

void NEGather::configure(const ITensor *src, const ITensor *indices, ITensor *dst, int axis)
{
    adopt<cpu::GatherRecipe>({src, indices, dst}, planner(dst, axis));
}

Status NEGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis)
{
    return validated(src, indices, dst, axis);
}

NEGatherElements::NEGatherElements() : INEFunction("GatherElements") {}

void NEGatherElements::configure(const ITensor *src, const ITensor *indices, ITensor *dst,
                                 const GatherElementsInfo &info)
{
    adopt<cpu::GatherRecipe>({src, indices, dst}, planner(dst, info));
}

Status NEGatherElements::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                                  const GatherElementsInfo &info)
{
    return validated(src, indices, dst, info);
}

NEGatherND::NEGatherND() : INEFunction("GatherND") {}

void NEGatherND::configure(const ITensor *src, const ITensor *indices, ITensor *dst, const GatherNDInfo &info)
{
    adopt<cpu::GatherRecipe>({src, indices, dst}, planner(dst, info));
}

Status NEGatherND::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                            const GatherNDInfo &info)
{
    return validated(src, indices, dst, info);
}
}} // namespace arm_compute::sheaf
