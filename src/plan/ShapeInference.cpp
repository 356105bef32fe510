#include "arm_compute/core/ShapeInference.h"

#include "src/plan/Inference.h"
#include "src/plan/OperandRules.h"

namespace arm_compute { inline namespace sheaf {
namespace {
plan::TypedShape checked(const plan::Reporter &report, const char *name, const PartialInfo &known)
{
    plan::check_rank(report, name, static_cast<int64_t>(known.shape.rank()));
    plan::TypedShape result{known.shape.has_rank() ? plan::Shape::of_rank(0) : plan::Shape(), known.data_type};
    for (const int64_t extent : known.shape.extents())
        result.shape.push_back(extent);
    if (std::any_of(result.shape.begin(), result.shape.end(),
                    [](int64_t extent) { return extent < PartialShape::unknown; }))
        report.refuse({"the shape of ", name, " is ", report.list(result.shape), ", but no extent may be negative"});
    return result;
}

PartialInfo published(const plan::TypedShape &known)
{
    const plan::Shape &shape = known.shape;
    return {shape.has_rank() ? PartialShape::from_extents({shape.begin(), shape.end()}) : PartialShape(),
            known.data_type};
}

template <typename Info>
Status infer_into(PartialInfo &dst, const Info &info, const PartialInfo &src, const PartialInfo &indices)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(info);
            const plan::TypedShape table  = checked(report, "src", src);
            const plan::TypedShape result = plan::infer(report, table, checked(report, "indices", indices), info).dst;
            plan::check_data(report, "dst", result);
            dst = published(result);
        });
}

template <typename Info>
Status infer_into(PartialInfo &dst, const Info &info, const PartialInfo &src, const PartialInfo &updates,
                  const PartialInfo &indices)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(info);
            const plan::TypedShape table  = checked(report, "src", src);
            const plan::TypedShape picks  = checked(report, "indices", indices);
            const plan::TypedShape result =
                plan::infer(report, table, checked(report, "updates", updates), picks, info).dst;
            plan::check_data(report, "dst", result);
            dst = published(result);
        });
}

Status infer_top_k_into(PartialInfo &values, PartialInfo &indices, const TopKInfo &info, const PartialInfo &src,
                        bool k_is_known)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter report = plan::reporter_of(info);
            plan::InferredTopK   result = plan::infer(report, checked(report, "src", src), info);
            if (!k_is_known && src.shape.has_rank() && src.shape[result.axis] != 0)
                result.values.shape[result.axis] = result.indices.shape[result.axis] = PartialShape::unknown;
            values  = published(result.values);
            indices = published(result.indices);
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

Status infer_scatter_slices(const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
                            PartialInfo &dst, const ScatterSlicesInfo &info)
{
    return infer_into(dst, info, src, updates, indices);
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
    return infer_top_k_into(values, indices, info, src, true);
}

Status infer_top_k_without_k(const PartialInfo &src, PartialInfo &values, PartialInfo &indices, const TopKInfo &info)
{
    // Every axis allows a k of 0, and only an empty one allows no other.
    return infer_top_k_into(values, indices, TopKInfo(info).k(0), src, false);
}
}} // namespace arm_compute::sheaf
