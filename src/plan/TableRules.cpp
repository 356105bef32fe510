#include "src/plan/TableRules.h"

#include "src/plan/OperandRules.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Formats.h"

#include <array>
#include <limits>

namespace arm_compute { inline namespace sheaf {
static_assert(static_cast<int>(TableFormat::Q6_K) == FORMAT_Q6_K && static_cast<int>(TableFormat::S4) == FORMAT_S4);

const char *string_from_table_format(TableFormat format)
{
    static constexpr std::array names{"plain", "q4_0", "q4_1",     "q5_0",     "q5_1", "q8_0", "q2_k", "q3_k", "q4_k",
                                      "q5_k",  "q6_k", "rowwise8", "rowwise4", "u8",   "s8",   "u4",   "s4"};
    return static_cast<size_t>(format) < names.size() ? names[static_cast<size_t>(format)] : nullptr;
}

namespace plan {
namespace {
constexpr int64_t unknown = Shape::unknown;

/// The options of either operator that concern its table.
struct Packing
{
    TableFormat format;
    int64_t     block_size;
    int64_t     zero_point;

    const char *name() const { return string_from_table_format(format); }
};

bool is_float_up_to_f32(DataType type)
{
    return type == DataType::F32 || type == DataType::F16 || type == DataType::BFLOAT16;
}

int64_t groups_of(int64_t size, int64_t count)
{
    return count == unknown ? unknown : count / size + (count % size != 0 ? 1 : 0);
}

Shape shape_of(std::initializer_list<int64_t> extents)
{
    Shape shape = Shape::of_rank(0);
    for (const int64_t extent : extents)
        shape.push_back(extent);
    return shape;
}

/// What is known of an operand's shape, given that it must be `needed`. `reason` ends the message.
Shape match_shape(const Reporter &report, const char *name, const Shape &shape, Shape needed, const char *reason)
{
    bool agree = !shape.has_rank() || shape.rank() == needed.rank();
    for (size_t dim = 0; agree && dim < shape.rank(); ++dim)
        agree = shape[dim] == needed[dim] || std::min(shape[dim], needed[dim]) == unknown;
    if (!agree)
        report.refuse(
            {"the shape of ", name, " is ", report.list(shape), ", but must be ", report.list(needed), reason});
    for (size_t dim = 0; dim < shape.rank(); ++dim)
        needed[dim] = std::max(needed[dim], shape[dim]);
    return needed;
}

Shape with_rank(const Reporter &report, const char *name, const Shape &shape, size_t rank, const char *reason = "")
{
    if (shape.has_rank() && shape.rank() != rank)
        report.refuse({"the rank of ", name, " is ", shape.rank(), ", but must be ", rank, reason});
    return shape.has_rank() ? shape : Shape::of_rank(rank);
}

void check_holds_codes(const Reporter &report, const char *name, DataType type, const Packing &packing)
{
    if (type != DataType::UNKNOWN && type != DataType::U8 &&
        (type != DataType::S8 || packing.format != TableFormat::S8))
        report.refuse_type({"the type of ", name, " is ", type, ", but format ", packing.name(), " needs U8"});
}

int format_of(const Reporter &report, DataType type, const Packing &packing)
{
    if (packing.name() == nullptr)
        report.refuse({"format is ", static_cast<int>(packing.format), ", which is not a value of TableFormat"});
    if (packing.format != TableFormat::Plain)
    {
        check_holds_codes(report, "table", type, packing);
        return static_cast<int>(packing.format);
    }
    if (type != DataType::UNKNOWN && !is_float_up_to_f32(type))
        report.refuse_type({"the type of table is ", type, ", but without a format it must be F32, F16 or BFLOAT16"});
    return type == DataType::F16 ? FORMAT_F16 : type == DataType::BFLOAT16 ? FORMAT_BF16 : FORMAT_F32;
}

/// The values in a row of `length` elements.
int64_t width_of(const Reporter &report, int64_t length, int format, const Packing &packing)
{
    if (length == unknown || is_plain(format))
        return length;
    const int64_t codes = length - trailer_bytes(format);
    if (codes < 0)
    {
        report.refuse({"a row of table has ", length, " bytes, but format ", packing.name(), " needs ",
                       trailer_bytes(format), " for its scale and bias alone"});
    }
    if (codes % block_bytes(format) != 0)
    {
        report.refuse({"a row of table has ", length, " bytes, but format ", packing.name(), " needs a multiple of ",
                       block_bytes(format), ", the size of a block of ", block_values(format), " values"});
    }
    int64_t width = 0;
    if (__builtin_mul_overflow(codes / block_bytes(format), int64_t{block_values(format)}, &width))
        report.refuse({"a row of table has ", length, " bytes, whose number of values overflows 63 bits"});
    return width;
}

void check_no_scales(const Reporter &report, const TableTensors<TypedShape> &table, const Packing &packing)
{
    const char *const extra = table.scales != nullptr        ? "scales"
                              : table.zero_points != nullptr ? "zero_points"
                              : packing.block_size != 0      ? "block_size"
                              : packing.zero_point != 0      ? "zero_point"
                                                             : nullptr;
    if (extra != nullptr)
        report.refuse({"format ", packing.name(), " takes no ", extra, ": only u8, s8, u4 and s4 do"});
}

void check_scales(const Reporter &report, const TableTensors<TypedShape> &table, const Packing &packing,
                  DecodedTable &decoded)
{
    if (table.scales == nullptr)
        report.refuse({"the argument scales is null, but format ", packing.name(), " needs a tensor of scales"});
    const DataType type = table.scales->data_type;
    if (type != DataType::UNKNOWN && type != DataType::F32 && type != DataType::F16)
        report.refuse_type({"the type of scales is ", type, ", but must be F32 or F16"});
    if (packing.block_size < 0)
        report.refuse({"block_size is ", packing.block_size, ", but must not be negative"});

    const bool  is_whole = packing.block_size == 0;
    const Shape scales   = match_shape(
        report, "scales", table.scales->shape,
        shape_of({is_whole ? 1 : groups_of(packing.block_size, decoded.width), decoded.rows}),
        is_whole ? ": without a block_size, each row has one scale" : ": each row has one scale for each block");
    decoded.rows = scales[1];
    if (!is_whole)
        decoded.block_size = std::min(packing.block_size, decoded.width);

    const int64_t per_byte = block_values(decoded.format);
    const int64_t lowest   = -code_of_zero(decoded.format);
    const int64_t highest  = lowest + (per_byte == 1 ? 255 : 15);
    if (packing.zero_point < lowest || packing.zero_point > highest)
    {
        report.refuse({"zero_point is ", packing.zero_point, ", but the codes of format ", packing.name(), " are in [",
                       lowest, ", ", highest, "]"});
    }
    decoded.zero_point = static_cast<int>(packing.zero_point - lowest);
    if (table.zero_points == nullptr)
        return;
    if (packing.zero_point != 0)
        report.refuse({"zero_point is ", packing.zero_point, ", but there is a tensor of zero_points too"});
    check_holds_codes(report, "zero_points", table.zero_points->data_type, packing);
    match_shape(report, "zero_points", table.zero_points->shape, shape_of({groups_of(per_byte, scales[0]), scales[1]}),
                ": each scale has one, packed like the codes");
}

DecodedTable decode(const Reporter &report, const TableTensors<TypedShape> &table, const Packing &packing)
{
    if (table.data == nullptr)
        report.refuse({"the argument table is null, but must be a tensor"});
    const int format = format_of(report, table.data->data_type, packing);
    check_data(report, "table", *table.data);
    const Shape   shape = with_rank(report, "table", table.data->shape, 2);
    const int64_t width = width_of(report, shape[0], format, packing);
    DecodedTable  decoded{format, shape[1], width, width, code_of_zero(format)};
    if (has_scales_apart(format))
        check_scales(report, table, packing, decoded);
    else
        check_no_scales(report, table, packing);
    return decoded;
}

/// Applies the rules that both operators have. The shape of dst is left open.
template <typename Info>
InferredLookup infer_lookup(const Reporter &report, const TableTensors<TypedShape> &table, DataType dst_type,
                            const Info &info)
{
    const DecodedTable decoded = decode(report, table, {info.format(), info.block_size(), info.zero_point()});
    if (info.out_of_range() > OutOfRange::Wrap)
        report.refuse(
            {"out_of_range is ", static_cast<int>(info.out_of_range()), ", which is not a value of OutOfRange"});

    const bool     is_asked_for = info.output_type() != DataType::UNKNOWN;
    const DataType type         = is_asked_for                    ? info.output_type()
                                  : dst_type != DataType::UNKNOWN ? dst_type
                                  : is_plain(decoded.format)      ? table.data->data_type
                                                                  : DataType::F32;
    if (type != DataType::UNKNOWN && !is_float_up_to_f32(type))
        report.refuse_type(
            {is_asked_for ? "output_type" : "the type of dst", " is ", type, ", but must be F32, F16 or BFLOAT16"});
    return {decoded, {{}, type}};
}

void check_reduction(const Reporter &report, ScatterFunction function, bool has_winners)
{
    const bool is_extreme = function == ScatterFunction::Max || function == ScatterFunction::Min;
    if (!is_extreme && function != ScatterFunction::Add && function != ScatterFunction::Mean)
        report.refuse({"function must be Add, Mean, Max or Min"});
    if (has_winners && !is_extreme)
        report.refuse({"winners are asked for, but only Max and Min have them"});
}

/// The shape of the indices, or that which they would have.
Shape shape_of_picks(const Reporter &report, const TypedShape *indices, int64_t rows, SegmentForm grouping)
{
    if (indices == nullptr && grouping == SegmentForm::Rows)
        report.refuse({"without indices, the segments must be given by offsets or ids"});
    if (indices == nullptr)
        return shape_of({rows});
    check_indices(report, *indices);
    return grouping == SegmentForm::Rows
               ? with_rank(report, "indices", indices->shape, 2, " unless the segments are given by offsets or ids")
               : with_rank(report, "indices", indices->shape, 1, " when the segments are given by offsets or ids");
}

int64_t count_segments(const Reporter &report, const TypedShape *segments, Shape &picks, const GatherReduceInfo &info)
{
    if (info.segments() == SegmentForm::Rows)
    {
        if (segments != nullptr)
            report.refuse({"there is a tensor of segments, but the info says neither by_offsets() nor by_ids()"});
        return picks[1];
    }
    if (segments == nullptr)
        report.refuse({"the argument segments is null, but must be a tensor of offsets or ids"});
    const char *const name = info.segments() == SegmentForm::Ids ? "segment ids" : "offsets";
    if (segments->data_type != DataType::UNKNOWN && !is_integer(segments->data_type))
        report.refuse_type({name, " have type ", segments->data_type, ", but need an integer type"});
    if (info.segments() == SegmentForm::Ids)
    {
        if (info.segment_count() < 0)
            report.refuse({"the count of segments is ", info.segment_count(), ", but must not be negative"});
        picks = match_shape(report, name, segments->shape, picks, ": each pick has one");
        return info.segment_count();
    }
    const int64_t offsets = with_rank(report, name, segments->shape, 1)[0];
    if (offsets == 0)
        report.refuse({"offsets are empty, but must be one more than there are segments"});
    return offsets == unknown ? unknown : offsets - 1;
}
} // namespace

InferredLookup infer(const Reporter &report, const TableTensors<TypedShape> &table, const TypedShape &indices,
                     DataType dst_type, const GatherDequantizeInfo &info)
{
    InferredLookup inferred = infer_lookup(report, table, dst_type, info);
    check_indices(report, indices);
    if (indices.shape.has_rank())
    {
        check_rank(report, "dst", static_cast<int64_t>(indices.shape.rank()) + 1);
        inferred.dst.shape = shape_of({inferred.table.width});
        for (const int64_t extent : indices.shape)
            inferred.dst.shape.push_back(extent);
    }
    return inferred;
}

InferredLookup infer(const Reporter &report, const TableTensors<TypedShape> &table, const TypedShape *indices,
                     const TypedShape *segments, const TypedShape *weights, DataType dst_type, bool has_winners,
                     const GatherReduceInfo &info)
{
    InferredLookup inferred = infer_lookup(report, table, dst_type, info);
    check_reduction(report, info.function(), has_winners);
    Shape picks = shape_of_picks(report, indices, inferred.table.rows, info.segments());
    if (weights != nullptr)
    {
        if (weights->data_type != DataType::UNKNOWN && weights->data_type != DataType::F32)
            report.refuse_type({"the type of weights is ", weights->data_type, ", but must be F32"});
        picks = match_shape(report, "weights", weights->shape, picks, ": each pick has one");
    }
    inferred.dst.shape = shape_of({inferred.table.width, count_segments(report, segments, picks, info)});

    // Winners and sorted picks are numbered in 32 bits, which halves their registers and their workspace.
    constexpr int64_t most     = std::numeric_limits<int32_t>::max();
    const bool        is_known = std::find(picks.begin(), picks.end(), unknown) == picks.end();
    if ((has_winners || info.segments() == SegmentForm::Ids) && is_known && picks.total_size() > most)
        report.refuse({"there are ", picks.total_size(), " picks, but with winners or segment ids the most is ", most});
    return inferred;
}
} // namespace plan
}} // namespace arm_compute::sheaf
