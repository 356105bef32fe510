#include "src/plan/SegmentPlan.h"

#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
using At = LookupPlan::Operand;

/// Null if it is left out.
const TypedShape *optional_input(const Reporter &report, const TensorDesc *tensors, At number)
{
    if (!tensors[number].is_given)
        return nullptr;
    check_input(report, SegmentPlan::parameters()[number].name, tensors[number]);
    return &tensors[number];
}

TableTensors<TypedShape> table_of(const Reporter &report, const TensorDesc *tensors)
{
    return {optional_input(report, tensors, At::table_at), optional_input(report, tensors, At::scales_at),
            optional_input(report, tensors, At::zero_points_at)};
}

template <typename Info>
LookupPlan assemble(const Reporter &report, const InferredLookup &inferred, const TypedShape &indices, const Info &info)
{
    Shape values = Shape::of_rank(2);
    values[0]    = inferred.table.width;
    values[1]    = inferred.table.rows;
    return {{report,
             lower_by_axis(report, values, indices.shape, static_cast<int>(report.dimension(1, 2)), 0),
             values,
             indices.shape,
             indices.data_type,
             info.out_of_range(),
             info.negative_indices(),
             {inferred.dst},
             "table"},
            inferred.table};
}

Phrase in_its_type(uint64_t value, DataType type)
{
    return is_signed_integer(type) ? Phrase(static_cast<int64_t>(value)) : Phrase(value);
}
} // namespace

InferredLookup infer_dequantized(const TensorDesc *tensors, DataType dst_type, const GatherDequantizeInfo &info)
{
    const Reporter report = reporter_of(info);
    const auto     table  = table_of(report, tensors);
    check_input(report, "indices", tensors[At::indices_at]);
    return infer(report, table, tensors[At::indices_at], dst_type, info);
}

InferredLookup infer_reduced(const TensorDesc *tensors, DataType dst_type, bool has_winners,
                             const GatherReduceInfo &info)
{
    const Reporter    report   = reporter_of(info);
    const auto        table    = table_of(report, tensors);
    const TypedShape *indices  = optional_input(report, tensors, At::indices_at);
    const TypedShape *segments = optional_input(report, tensors, At::segments_at);
    return infer(report, table, indices, segments, optional_input(report, tensors, At::weights_at), dst_type,
                 has_winners, info);
}

LookupPlan plan_gather_dequantize(const TensorDesc *tensors, const GatherDequantizeInfo &info)
{
    const TensorDesc &dst = tensors[At::dst_at];
    const LookupPlan  plan =
        assemble(reporter_of(info), infer_dequantized(tensors, dst.data_type, info), tensors[At::indices_at], info);
    match_output(plan.report, "dst", dst, plan.dst);
    return plan;
}

SegmentPlan plan_gather_reduce(const TensorDesc *tensors, const GatherReduceInfo &info)
{
    const Reporter       report   = reporter_of(info);
    const TensorDesc    &indices  = tensors[At::indices_at];
    const TensorDesc    &dst      = tensors[At::dst_at];
    const TensorDesc    &winners  = tensors[At::winners_at];
    const InferredLookup inferred = infer_reduced(tensors, dst.data_type, winners.is_given, info);

    TypedShape each_row{Shape::of_rank(1), DataType::U64};
    each_row.shape[0] = inferred.table.rows;
    const SegmentPlan plan{
        assemble(report, inferred, indices.is_given ? static_cast<const TypedShape &>(indices) : each_row, info),
        info.function(),
        info.segments(),
        tensors[At::segments_at].data_type,
        {{inferred.dst.shape, DataType::S64}}};
    match_output(report, "dst", dst, plan.dst);
    if (winners.info != nullptr && winners.info == dst.info)
        report.refuse({"dst and winners are one tensor, but must be two"});
    if (winners.is_given)
        match_output(report, "winners", winners, plan.winners);
    return plan;
}

LookupPlan plan_gather_dequantize(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                  const ITensorInfo *dst, const GatherDequantizeInfo &info)
{
    const TensorDesc tensors[] = {table.data, table.scales, table.zero_points, indices, dst};
    return plan_gather_dequantize(tensors, info);
}

SegmentPlan plan_gather_reduce(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                               const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                               const ITensorInfo *winners, const GatherReduceInfo &info)
{
    const TensorDesc tensors[] = {table.data, table.scales, table.zero_points, indices,
                                  dst,        segments,     weights,           winners};
    return plan_gather_reduce(tensors, info);
}

std::string SegmentPlan::bad_offset_message(uint64_t position, uint64_t offset) const
{
    const bool is_negative = is_signed_integer(segment_type) && static_cast<int64_t>(offset) < 0;
    return report.message({"offset ", in_its_type(offset, segment_type), " at position ", position, " of segments ",
                           position == 0 && offset != 0       ? "is the first"
                           : position == segments()           ? "is the last"
                           : offset > picks() && !is_negative ? "is too large"
                                                              : "is less than the one before it",
                           ", but offsets must rise from 0 to the number of picks, ", picks()});
}

std::string SegmentPlan::bad_id_message(uint64_t position, uint64_t id) const
{
    return report.message({"id ", in_its_type(id, segment_type), " at position ", position,
                           " of segments is out of range: there are ", segments(), " segments",
                           segments() == 0 ? ", so no id is valid"
                                           : ", so the valid range is [0, " + std::to_string(segments() - 1) + "]"});
}
}}} // namespace arm_compute::sheaf::plan
