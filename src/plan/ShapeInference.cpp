#include "arm_compute/core/ShapeInference.h"

#include "src/plan/Inference.h"
#include "src/plan/OperandRules.h"
#include "src/plan/TableRules.h"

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

/// Checks operands that may be left out, and keeps them for as long as it lives.
class OptionalInputs
{
public:
    explicit OptionalInputs(const plan::Reporter &report) : _report(report) {}

    const plan::TypedShape *add(const char *name, const PartialInfo *known)
    {
        return known == nullptr ? nullptr : &_kept.emplace_back(checked(_report, name, *known));
    }

    TableTensors<plan::TypedShape> add(const TableTensors<PartialInfo> &table)
    {
        return {add("table", table.data), add("scales", table.scales), add("zero_points", table.zero_points)};
    }

private:
    plan::Reporter                      _report;
    plan::FixedVector<plan::TypedShape> _kept;
};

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

Status infer_gather_dequantize(const TableTensors<PartialInfo> &table, const PartialInfo &indices, PartialInfo &dst,
                               const GatherDequantizeInfo &info)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(info);
            OptionalInputs         inputs(report);
            const auto             rows = inputs.add(table);
            const plan::TypedShape result =
                plan::infer(report, rows, checked(report, "indices", indices), DataType::UNKNOWN, info).dst;
            plan::check_data(report, "dst", result);
            dst = published(result);
        });
}

Status infer_gather_reduce(const TableTensors<PartialInfo> &table, const PartialInfo *indices,
                           const PartialInfo *segments, const PartialInfo *weights, PartialInfo &dst,
                           PartialInfo *winners, const GatherReduceInfo &info)
{
    return plan::status_of(
        [&]
        {
            const plan::Reporter   report = plan::reporter_of(info);
            OptionalInputs         inputs(report);
            const auto             rows   = inputs.add(table);
            const auto *const      picks  = inputs.add("indices", indices);
            const auto *const      owners = inputs.add("segments", segments);
            const plan::TypedShape result = plan::infer(report, rows, picks, owners, inputs.add("weights", weights),
                                                        DataType::UNKNOWN, winners != nullptr, info)
                                                .dst;
            plan::check_data(report, "dst", result);
            dst = published(result);
            if (winners != nullptr)
                *winners = {dst.shape, DataType::S64};
        });
}
}} // namespace arm_compute::sheaf
