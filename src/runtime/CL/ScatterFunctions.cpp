#include "arm_compute/runtime/CL/functions/CLScatter.h"
#include "arm_compute/runtime/CL/functions/CLScatterElements.h"
#include "arm_compute/runtime/CL/functions/CLScatterND.h"
#include "arm_compute/runtime/CL/functions/CLScatterSlices.h"
#include "src/runtime/CL/Calls.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info>
std::unique_ptr<gpu::Operator> configured(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices,
                                          ICLTensor *dst, const Info &info,
                                          const CLCompileContext *compile_context = nullptr)
{
    return make_operator(gpu::writer_of(plan::plan_scatter(plan::info_of(src), plan::info_of(updates),
                                                           plan::info_of(indices), plan::info_of(dst), info)),
                         {src, updates, indices, dst}, compile_context);
}

template <typename Info>
Status validated(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices, const ITensorInfo *dst,
                 const Info &info)
{
    return plan::status_of(
        [&]
        {
            check_on_device(gpu::writer_of(plan::plan_scatter(src, updates, indices, dst, info)),
                            {src, updates, indices, dst});
        });
}
} // namespace

CLScatterSlices::CLScatterSlices() : ICLFunction("ScatterSlices") {}

void CLScatterSlices::configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices,
                                ICLTensor *dst, const ScatterSlicesInfo &info)
{
    set_operator(configured(src, updates, indices, dst, info));
}

Status CLScatterSlices::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                                 const ITensorInfo *dst, const ScatterSlicesInfo &info)
{
    return validated(src, updates, indices, dst, info);
}

CLScatterElements::CLScatterElements() : ICLFunction("ScatterElements") {}

void CLScatterElements::configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices,
                                  ICLTensor *dst, const ScatterElementsInfo &info)
{
    set_operator(configured(src, updates, indices, dst, info));
}

Status CLScatterElements::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                                   const ITensorInfo *dst, const ScatterElementsInfo &info)
{
    return validated(src, updates, indices, dst, info);
}

CLScatterND::CLScatterND() : ICLFunction("ScatterND") {}

void CLScatterND::configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices, ICLTensor *dst,
                            const ScatterNDInfo &info)
{
    set_operator(configured(src, updates, indices, dst, info));
}

Status CLScatterND::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                             const ITensorInfo *dst, const ScatterNDInfo &info)
{
    return validated(src, updates, indices, dst, info);
}

CLScatter::CLScatter() : ICLFunction("Scatter") {}

void CLScatter::configure(const ICLTensor *src, const ICLTensor *updates, const ICLTensor *indices, ICLTensor *dst,
                          const ScatterInfo &info)
{
    set_operator(configured(src, updates, indices, dst, info));
}

void CLScatter::configure(const CLCompileContext &compile_context, const ICLTensor *src, const ICLTensor *updates,
                          const ICLTensor *indices, ICLTensor *dst, const ScatterInfo &info)
{
    set_operator(configured(src, updates, indices, dst, info, &compile_context));
}

Status CLScatter::validate(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                           const ITensorInfo *dst, const ScatterInfo &info)
{
    return validated(src, updates, indices, dst, info);
}
}} // namespace arm_compute::sheaf
