#include "arm_compute/core/ShapeInference.h"

#include "src/plan/Inference.h"
#include "src/plan/OperandRules.h"

namespace arm_compute { inline namespace sheaf {
namespace {
template <typename Info, typename... Inputs>
Status infer_into(PartialInfo &dst, const Info &info, const Inputs &...inputs)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter report = plan::reporter_of(info);
            const PartialInfo    result = plan::infer(report, inputs..., info).dst;
            plan::check_data(report, "dst", result);
            dst = result;
        });
}
} // namespace

Status infer_gather(const PartialInfo &src, const PartialInfo &indices, PartialInfo &dst, const GatherInfo &info)
{
    return infer_into(dst, info, src, indices);
}

Status infer_gather_elements(const PartialInfo &src, const PartialInfo &indices, PartialInfo &dst,
                             const GatherElementsInfo &info)
{
    return infer_into(dst, info, src, indices);
}

Status infer_gather_nd(const PartialInfo &src, const PartialInfo &indices, PartialInfo &dst, const GatherNDInfo &info)
{
    return infer_into(dst, info, src, indices);
}

Status infer_scatter_elements(const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
                              PartialInfo &dst, const ScatterElementsInfo &info)
{
    return infer_into(dst, info, src, updates, indices);
}

Status infer_scatter_nd(const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
                        PartialInfo &dst, const ScatterNDInfo &info)
{
    return infer_into(dst, info, src, updates, indices);
}

Status infer_top_k(const PartialInfo &src, PartialInfo &values, PartialInfo &indices, const TopKInfo &info)
{
    return plan::status_of(
        [&]
        {
            const plan::InferredTopK result = plan::infer(plan::reporter_of(info), src, info);
            values                          = result.values;
            indices                         = result.indices;
        });
}

Status infer_top_k_without_k(const PartialInfo &src, PartialInfo &values, PartialInfo &indices, const TopKInfo &info)
{
    return plan::status_of(
        [&]
        {
            // Every axis allows a k of 0, and only an empty one allows no other.
            plan::InferredTopK result = plan::infer(plan::reporter_of(info), src, TopKInfo(info).k(0));
            if (src.shape.has_rank() && src.shape[result.axis] != 0)
            {
                std::vector<int64_t> extents = src.shape.extents();
                extents[result.axis]         = PartialShape::unknown;
                result.values.shape = result.indices.shape = PartialShape::from_extents(extents);
            }
            values  = result.values;
            indices = result.indices;
        });
}
}} // namespace arm_compute::sheaf
