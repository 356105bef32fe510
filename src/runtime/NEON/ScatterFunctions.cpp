#include "arm_compute/runtime/NEON/functions/NEScatter.h"
#include "arm_compute/runtime/NEON/functions/NEScatterElements.h"
#include "arm_compute/runtime/NEON/functions/NEScatterND.h"
#include "src/cpu/scatter/Scatter.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
std::unique_ptr<cpu::IOperator> configured(const ITensor *src, const ITensor *updates, const ITensor *indices,
                                           ITensor *dst, const Info &info)
{
    using plan::info_of;
    return cpu::make_scatter(plan::plan_scatter(info_of(src), info_of(updates), info_of(indices), info_of(dst), info),
                             src, updates, indices, dst);
}

template <typename Info>
Status validated(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices, const ITensorInfo *dst,
                 const Info &info)
{
    return plan::status_of([&] { plan::plan_scatter(src, updates, indices, dst, info); });
}
} // namespace

NEScatterElements::NEScatterElements() : INEFunction("ScatterElements") {}

void NEScatterElements::configure(const ITensor *src, const ITensor *updates, const ITensor *indices, ITensor *dst,
                                  const ScatterElementsInfo &info)
{
    set_operator(configured(src, updates, indices, dst, info));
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
    set_operator(configured(src, updates, indices, dst, info));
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
    set_operator(configured(src, updates, indices, dst, info));
}

Status NEScatter::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterInfo &info)
{
    return validated(src, updates, indices, dst, info);
}
}} // namespace arm_compute::sheaf
