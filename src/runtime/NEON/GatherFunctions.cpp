#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/NEON/functions/NEGatherElements.h"
#include "arm_compute/runtime/NEON/functions/NEGatherND.h"
#include "src/cpu/gather/GatherRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
plan::IndexPlan planned(const ITensor *src, const ITensor *indices, ITensor *dst, const Info &info)
{
    plan::IndexPlan plan = plan::plan_gather(plan::info_of(src), plan::info_of(indices), plan::info_of(dst), info);
    plan.dst.fill_in(*dst->info());
    return plan;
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
    adopt<cpu::GatherRecipe>(planned(src, indices, dst, info), {src, indices, dst});
}

Status NEGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                          const GatherInfo &info)
{
    return validated(src, indices, dst, info);
}

void NEGather::configure(const ITensor *src, const ITensor *indices, ITensor *dst, int axis)
{
    adopt<cpu::GatherRecipe>(planned(src, indices, dst, axis), {src, indices, dst});
}

Status NEGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis)
{
    return validated(src, indices, dst, axis);
}

NEGatherElements::NEGatherElements() : INEFunction("GatherElements") {}

void NEGatherElements::configure(const ITensor *src, const ITensor *indices, ITensor *dst,
                                 const GatherElementsInfo &info)
{
    adopt<cpu::GatherRecipe>(planned(src, indices, dst, info), {src, indices, dst});
}

Status NEGatherElements::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                                  const GatherElementsInfo &info)
{
    return validated(src, indices, dst, info);
}

NEGatherND::NEGatherND() : INEFunction("GatherND") {}

void NEGatherND::configure(const ITensor *src, const ITensor *indices, ITensor *dst, const GatherNDInfo &info)
{
    adopt<cpu::GatherRecipe>(planned(src, indices, dst, info), {src, indices, dst});
}

Status NEGatherND::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                            const GatherNDInfo &info)
{
    return validated(src, indices, dst, info);
}
}} // namespace arm_compute::sheaf
