#include "arm_compute/runtime/CL/functions/CLGather.h"
#include "arm_compute/runtime/CL/functions/CLGatherElements.h"
#include "arm_compute/runtime/CL/functions/CLGatherND.h"
#include "src/runtime/CL/Calls.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
std::unique_ptr<gpu::Operator> configured(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst,
                                          const Info &info, const CLCompileContext *compile_context = nullptr)
{
    return make_operator(
        gpu::writer_of(plan::plan_gather(plan::info_of(src), plan::info_of(indices), plan::info_of(dst), info)),
        {src, indices, dst}, compile_context);
}

template <typename Info>
Status validated(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, const Info &info)
{
    return plan::status_of(
        [&] { check_on_device(gpu::writer_of(plan::plan_gather(src, indices, dst, info)), {src, indices, dst}); });
}
} // namespace

CLGather::CLGather() : ICLFunction("Gather") {}

void CLGather::configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst, const GatherInfo &info)
{
    set_operator(configured(src, indices, dst, info));
}

Status CLGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                          const GatherInfo &info)
{
    return validated(src, indices, dst, info);
}

void CLGather::configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst, int axis)
{
    set_operator(configured(src, indices, dst, axis));
}

void CLGather::configure(const CLCompileContext &compile_context, const ICLTensor *src, const ICLTensor *indices,
                         ICLTensor *dst, int axis)
{
    set_operator(configured(src, indices, dst, axis, &compile_context));
}

Status CLGather::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis)
{
    return validated(src, indices, dst, axis);
}

CLGatherElements::CLGatherElements() : ICLFunction("GatherElements") {}

void CLGatherElements::configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst,
                                 const GatherElementsInfo &info)
{
    set_operator(configured(src, indices, dst, info));
}

Status CLGatherElements::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                                  const GatherElementsInfo &info)
{
    return validated(src, indices, dst, info);
}

CLGatherND::CLGatherND() : ICLFunction("GatherND") {}

void CLGatherND::configure(const ICLTensor *src, const ICLTensor *indices, ICLTensor *dst, const GatherNDInfo &info)
{
    set_operator(configured(src, indices, dst, info));
}

Status CLGatherND::validate(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                            const GatherNDInfo &info)
{
    return validated(src, indices, dst, info);
}
}} // namespace arm_compute::sheaf
