#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/NEON/functions/NEGatherElements.h"
#include "arm_compute/runtime/NEON/functions/NEGatherND.h"
#include "src/cpu/gather/Gather.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
std::unique_ptr<cpu::IOperator> configured(const ITensor *src, const ITensor *indices, ITensor *dst, const Info &info)
{
    return cpu::make_gather(plan::plan_gather(plan::info_of(src), plan::info_of(indices), plan::info_of(dst), info),
                            src, indices, dst);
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
    set_operator(configured(src, indices, dst, info));
}

Status NEGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                          const GatherInfo &info)
{
    return validated(src, indices, dst, info);
}

void NEGather::configure(const ITensor *src, const ITensor *indices, ITensor *dst, int axis)
{
    set_operator(configured(src, indices, dst, axis));
}

Status NEGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis)
{
    return validated(src, indices, dst, axis);
}

NEGatherElements::NEGatherElements() : INEFunction("GatherElements") {}

void NEGatherElements::configure(const ITensor *src, const ITensor *indices, ITensor *dst,
                                 const GatherElementsInfo &info)
{
    set_operator(configured(src, indices, dst, info));
}

Status NEGatherElements::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                                  const GatherElementsInfo &info)
{
    return validated(src, indices, dst, info);
}

NEGatherND::NEGatherND() : INEFunction("GatherND") {}

void NEGatherND::configure(const ITensor *src, const ITensor *indices, ITensor *dst, const GatherNDInfo &info)
{
    set_operator(configured(src, indices, dst, info));
}

Status NEGatherND::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                            const GatherNDInfo &info)
{
    return validated(src, indices, dst, info);
}
}} // namespace arm_compute::sheaf
