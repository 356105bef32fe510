#include "src/plan/IndexPlan.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/core/utils/misc/ShapeCalculator.h"
#include "src/plan/Inference.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Index.h"

namespace arm_compute { inline namespace sheaf {
namespace plan {
static_assert(static_cast<int>(OutOfRange::Error) == POLICY_ERROR &&
              static_cast<int>(OutOfRange::Ignore) == POLICY_IGNORE &&
              static_cast<int>(OutOfRange::Clamp) == POLICY_CLAMP && static_cast<int>(OutOfRange::Wrap) == POLICY_WRAP);

namespace {
template <typename Info>
Info with_acl_rules(Info info)
{
    return info.out_of_range(OutOfRange::Ignore).negative_indices(false);
}

template <typename Info>
IndexPlan assemble(const Reporter &report, const Inferred &inferred, const PartialInfo &table,
                   const PartialInfo &indices, const Info &info, const Output &dst)
{
    return {report,
            inferred.lowering.value_or(Lowering()),
            table.shape.to_tensor_shape(),
            indices.shape.to_tensor_shape(),
            indices.data_type,
            info.out_of_range(),
            info.negative_indices(),
            dst};
}

template <typename Info>
IndexPlan gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, const Info &info,
                 Ranks ranks)
{
    const Reporter    report   = reporter_of(info);
    const PartialInfo table    = describe_input(report, "src", src, ranks);
    const PartialInfo picks    = describe_input(report, "indices", indices, ranks);
    const Inferred    inferred = infer(report, table, picks, info);
    return assemble(report, inferred, table, picks, info,
                    match_output(report, "dst", dst, inferred.dst, src->quantization_info(), ranks));
}

/// Gives the updates back the outer ones that num_dimensions() dropped.
PartialShape with_outer_ones(const PartialShape &updates, const std::optional<Lowering> &lowering)
{
    std::vector<int64_t> extents = updates.extents();
    const size_t         rank    = lowering ? lowering->stream.size() : 0;
    if (extents.size() < rank || extents == std::vector<int64_t>{1})
    {
        extents.resize(rank, 1);
    }
    return PartialShape::from_extents(extents);
}

template <typename Info>
ScatterPlan scatter(const Reporter &report, const ITensorInfo *src, const ITensorInfo *updates,
                    const ITensorInfo *indices, const ITensorInfo *dst, const Info &info, Ranks ranks)
{
    const bool         dst_gives_shape = src == nullptr && info.zero_initialization();
    const ITensorInfo *model           = dst_gives_shape ? dst : src;
    if (dst_gives_shape && dst != nullptr && (!dst->tensor_shape().is_set() || dst->data_type() == DataType::UNKNOWN))
    {
        report.refuse({"the info of dst is not set, but without src it must give the shape and the type"});
    }
    const PartialInfo table  = describe_input(report, dst_gives_shape ? "dst" : "src", model, ranks);
    PartialInfo       stream = describe_input(report, "updates", updates, ranks);
    const PartialInfo picks  = describe_input(report, "indices", indices, ranks);
    if (ranks == Ranks::WithoutOuterOnes)
    {
        stream.shape = with_outer_ones(stream.shape, lower_by_tuple(report, table.shape, picks.shape, 0));
    }
    const Inferred inferred = infer(report, table, stream, picks, info);
    if (is_data_type_quantized(table.data_type))
    {
        check_quantization(report, "updates", *updates, model->quantization_info());
    }
    const Output output    = match_output(report, "dst", dst, inferred.dst, model->quantization_info(), ranks);
    const bool   is_sum    = info.function() == ScatterFunction::Add || info.function() == ScatterFunction::Sub;
    const bool   is_narrow = table.data_type == DataType::F16 || table.data_type == DataType::BFLOAT16;
    return {assemble(report, inferred, table, picks, info, output), info.function(), info.include_self(),
            info.zero_initialization(), info.wide_sums() && is_sum && is_narrow};
}
} // namespace

OutOfRange IndexPlan::policy(size_t component) const
{
    const bool is_empty = table_shape[lowering.axes[component]] == 0;
    return is_empty && out_of_range != OutOfRange::Ignore ? OutOfRange::Error : out_of_range;
}

bool IndexPlan::can_fail() const
{
    bool any = false;
    for (size_t component = 0; component < lowering.axes.size(); ++component)
    {
        any = any || policy(component) == OutOfRange::Error;
    }
    return any;
}

std::string IndexPlan::bad_index_message(uint64_t ordinal, uint64_t index) const
{
    std::vector<int64_t> position;
    for (size_t dim = 0; dim < index_shape.rank(); ++dim)
    {
        position.push_back(static_cast<int64_t>(ordinal % index_shape[dim]));
        ordinal /= index_shape[dim];
    }
    const size_t  axis      = lowering.axes[lowering.tuples ? static_cast<size_t>(position[0]) : 0];
    const auto    limit     = static_cast<int64_t>(table_shape[axis]);
    const bool    is_signed = is_signed_integer(index_type);
    const int64_t lowest    = is_signed && negative_indices ? -limit : 0;
    return report.message(
        {"index ", is_signed ? Phrase(static_cast<int64_t>(index)) : Phrase(index), " at position ",
         report.list(PartialShape::from_extents(position)), " of indices is out of range: dimension ",
         report.dimension(axis, table_shape.rank()), " of src has extent ", limit,
         limit == 0 ? ", so no index is valid"
                    : ", so the valid range is [" + std::to_string(lowest) + ", " + std::to_string(limit - 1) + "]"});
}

IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                      const GatherInfo &info)
{
    return gather(src, indices, dst, info, Ranks::Declared);
}

IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                      const GatherElementsInfo &info)
{
    return gather(src, indices, dst, info, Ranks::Declared);
}

IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst,
                      const GatherNDInfo &info)
{
    return gather(src, indices, dst, info, Ranks::Declared);
}

IndexPlan plan_gather(const ITensorInfo *src, const ITensorInfo *indices, const ITensorInfo *dst, int axis)
{
    return gather(src, indices, dst, with_acl_rules(GatherInfo(axis)), Ranks::WithoutOuterOnes);
}

ScatterPlan plan_scatter(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                         const ITensorInfo *dst, const ScatterElementsInfo &info)
{
    return scatter(reporter_of(info), src, updates, indices, dst, info, Ranks::Declared);
}

ScatterPlan plan_scatter(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                         const ITensorInfo *dst, const ScatterNDInfo &info)
{
    return scatter(reporter_of(info), src, updates, indices, dst, info, Ranks::Declared);
}

ScatterPlan plan_scatter(const ITensorInfo *src, const ITensorInfo *updates, const ITensorInfo *indices,
                         const ITensorInfo *dst, const ScatterInfo &info)
{
    const ScatterNDInfo options = ScatterNDInfo().function(info.func).zero_initialization(info.zero_initialization);
    return scatter({"Scatter", false}, src, updates, indices, dst, with_acl_rules(options), Ranks::WithoutOuterOnes);
}
} // namespace plan

TensorShape misc::shape_calculator::compute_gather_shape(const TensorShape &input_shape,
                                                         const TensorShape &indices_shape, uint32_t actual_axis)
{
    const GatherInfo  info(static_cast<int>(actual_axis));
    const PartialInfo src{plan::shape_of(input_shape, plan::Ranks::WithoutOuterOnes)};
    const PartialInfo indices{plan::shape_of(indices_shape, plan::Ranks::WithoutOuterOnes)};
    return plan::infer(plan::reporter_of(info), src, indices, info).dst.shape.to_tensor_shape();
}
}} // namespace arm_compute::sheaf
