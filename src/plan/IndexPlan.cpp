#include "src/plan/IndexPlan.h"

#include "arm_compute/core/utils/misc/ShapeCalculator.h"
#include "src/plan/Inference.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf {
namespace plan {
namespace {
template <typename Info>
Info with_acl_rules(Info info)
{
    return info.out_of_range(OutOfRange::Ignore).negative_indices(false);
}

TypedShape as_acl_counts(const TensorDesc &input)
{
    return {without_outer_ones(input.info->tensor_shape()), input.data_type};
}

/// Sets what gathers and scatters have in common.
template <typename Plan, typename Info>
[[gnu::always_inline]] inline Plan assemble(const Reporter &report, const Inferred &inferred, const TypedShape &table,
                                            const TypedShape &indices, const Info &info, const ITensorInfo *model)
{
    Plan plan;
    plan.report           = report;
    plan.lowering         = inferred.lowering;
    plan.table_shape      = table.shape;
    plan.index_shape      = indices.shape;
    plan.index_type       = indices.data_type;
    plan.out_of_range     = info.out_of_range();
    plan.negative_indices = info.negative_indices();
    plan.dst              = {inferred.dst, model};
    return plan;
}

/// Checks the inputs of a scatter. Returns the operand that gives the table its shape: src, or else dst.
[[gnu::always_inline]] inline const TensorDesc &check_scatter_inputs(const Reporter &report, const TensorDesc &src,
                                                                     const TensorDesc &updates,
                                                                     const TensorDesc &indices, const TensorDesc &dst,
                                                                     bool zero_initialization)
{
    const bool dst_gives_shape = !src.is_given && zero_initialization;
    if (dst_gives_shape && dst.is_given && (!dst.shape.has_rank() || dst.data_type == DataType::UNKNOWN))
        report.refuse({"the info of dst is not set, but without src it must give the shape and the type"});
    const TensorDesc &model = dst_gives_shape ? dst : src;
    check_input(report, dst_gives_shape ? "dst" : "src", model);
    check_input(report, "updates", updates);
    check_input(report, "indices", indices);
    return model;
}

template <typename Info>
[[gnu::always_inline]] inline ScatterPlan
assemble_scatter(const Reporter &report, const TypedShape &table, const TypedShape &stream, const TypedShape &indices,
                 const Info &info, const ITensorInfo *model, const ITensorInfo *updates)
{
    const bool is_sum    = info.function() == ScatterFunction::Add || info.function() == ScatterFunction::Sub;
    const bool is_narrow = table.data_type == DataType::F16 || table.data_type == DataType::BFLOAT16;
    auto plan = assemble<ScatterPlan>(report, infer(report, table, stream, indices, info), table, indices, info, model);
    plan.function            = info.function();
    plan.include_self        = info.include_self();
    plan.zero_initialization = info.zero_initialization();
    plan.wide_sums           = info.wide_sums() && is_sum && is_narrow;
    if (updates != nullptr && is_quantized(table.data_type))
        check_quantization(report, "updates", *updates, *model);
    return plan;
}
} // namespace

template <typename Info>
IndexPlan plan_gather(const TensorDesc &src, const TensorDesc &indices, const TensorDesc &dst, const Info &info)
{
    const Reporter report = reporter_of(info);
    check_input(report, "src", src);
    check_input(report, "indices", indices);
    const auto plan = assemble<IndexPlan>(report, infer(report, src, indices, info), src, indices, info, src.info);
    match_output(report, "dst", dst, plan.dst);
    return plan;
}

template <>
IndexPlan plan_gather(const TensorDesc &src, const TensorDesc &indices, const TensorDesc &dst, const int &info)
{
    const GatherInfo options = with_acl_rules(GatherInfo(info));
    const Reporter   report  = reporter_of(options);
    check_input(report, "src", src);
    check_input(report, "indices", indices);
    const TypedShape table = as_acl_counts(src);
    const TypedShape picks = as_acl_counts(indices);
    const auto       plan =
        assemble<IndexPlan>(report, infer(report, table, picks, options), table, picks, options, src.info);
    match_output(report, "dst", dst, plan.dst, Ranks::WithoutOuterOnes);
    return plan;
}

template <typename Info>
ScatterPlan plan_scatter(const TensorDesc &src, const TensorDesc &updates, const TensorDesc &indices,
                         const TensorDesc &dst, const Info &info)
{
    const Reporter    report = reporter_of(info);
    const TensorDesc &model  = check_scatter_inputs(report, src, updates, indices, dst, info.zero_initialization());
    const ScatterPlan plan   = assemble_scatter(report, model, updates, indices, info, model.info, updates.info);
    match_output(report, "dst", dst, plan.dst);
    return plan;
}

template <>
ScatterPlan plan_scatter(const TensorDesc &src, const TensorDesc &updates, const TensorDesc &indices,
                         const TensorDesc &dst, const ScatterInfo &info)
{
    const ScatterNDInfo options =
        with_acl_rules(ScatterNDInfo().function(info.func).zero_initialization(info.zero_initialization));
    const Reporter    report{"Scatter", false};
    const TensorDesc &model  = check_scatter_inputs(report, src, updates, indices, dst, info.zero_initialization);
    const TypedShape  table  = as_acl_counts(model);
    const TypedShape  tuples = as_acl_counts(indices);
    TypedShape        stream = as_acl_counts(updates);

    // The updates get back the outer ones that num_dimensions() dropped.
    const size_t rank = lower_by_tuple(report, table.shape, tuples.shape, 0).stream.size();
    if (stream.shape.rank() < rank || (stream.shape.rank() == 1 && stream.shape[0] == 1))
        stream.shape.resize(rank);

    const ScatterPlan plan = assemble_scatter(report, table, stream, tuples, options, model.info, updates.info);
    match_output(report, "dst", dst, plan.dst, Ranks::WithoutOuterOnes);
    return plan;
}

using Desc = const TensorDesc &;
template IndexPlan   plan_gather(Desc, Desc, Desc, const GatherInfo &);
template IndexPlan   plan_gather(Desc, Desc, Desc, const GatherElementsInfo &);
template IndexPlan   plan_gather(Desc, Desc, Desc, const GatherNDInfo &);
template ScatterPlan plan_scatter(Desc, Desc, Desc, Desc, const ScatterSlicesInfo &);
template ScatterPlan plan_scatter(Desc, Desc, Desc, Desc, const ScatterElementsInfo &);
template ScatterPlan plan_scatter(Desc, Desc, Desc, Desc, const ScatterNDInfo &);
} // namespace plan

TensorShape misc::shape_calculator::compute_gather_shape(const TensorShape &input_shape,
                                                         const TensorShape &indices_shape, uint32_t actual_axis)
{
    const GatherInfo       info(static_cast<int>(actual_axis));
    const plan::TypedShape src{plan::without_outer_ones(input_shape)};
    const plan::TypedShape indices{plan::without_outer_ones(indices_shape)};
    return plan::infer(plan::reporter_of(info), src, indices, info).dst.shape.to_tensor_shape();
}
}} // namespace arm_compute::sheaf
