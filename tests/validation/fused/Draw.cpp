#include "tests/validation/fused/Draw.h"

#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/reference/Fused.h"

namespace validation {
namespace {

void vary_scales(FusedCase &test, Random &random)
{
    const bool is_signed = test.format == TableFormat::S8 || test.format == TableFormat::S4;
    const auto codes     = blocks_of(test.format).values == 1 ? int64_t{256} : int64_t{16};
    test.type            = random.among({DataType::F32, DataType::F16});
    test.block_size      = random.among<int64_t>({0, 0, 16, 32, 48, 128, 1, 5, INT64_MAX / 2});
    test.has_zero_points = random.one_in(2);
    test.zero_point =
        test.has_zero_points ? 0 : random.among<int64_t>({0, codes / 2, codes - 1}) - (is_signed ? codes / 2 : 0);
}

void vary_segments(FusedCase &test, Random &random)
{
    test.has_weights = random.one_in(2);
    test.lengths     = test.lengths == Lengths::Random && random.one_in(4) ? Lengths::MostlyEmpty : test.lengths;
    test.grouping    = random.among({SegmentForm::Rows, SegmentForm::Offsets, SegmentForm::Ids});
    if (test.grouping == SegmentForm::Rows)
    {
        test.indices = {test.segment_count, test.segment_count == 0 ? 3 : test.indices[0] / test.segment_count};
        return;
    }
    test.ids_ascend   = random.one_in(3);
    const size_t most = std::max(test.indices[0], test.segment_count);
    test.segment_type = most < 128 ? random.among(index_types) : random.among(wide_index_types);
    test.has_indices  = !random.one_in(5);
    if (!test.has_indices)
        test.src[0] = test.indices[0];
}

} // namespace

std::vector<Stored> all_tables()
{
    std::vector<Stored> tables;
    for (const DataType type : {DataType::F32, DataType::F16, DataType::BFLOAT16})
        tables.push_back({TableFormat::Plain, type});
    for (auto number = static_cast<int>(TableFormat::Q4_0); number <= static_cast<int>(TableFormat::S4); ++number)
        tables.push_back({static_cast<TableFormat>(number)});
    return tables;
}

FusedCase dequantize(Stored table, size_t rows, size_t width, const Shape &indices)
{
    const size_t block = blocks_of(table.format).values;
    FusedCase    test;
    static_cast<Case &>(test) = gather({rows, (width + block - 1) / block * block}, indices, 0);
    test.format               = table.format;
    test.type                 = table.format == TableFormat::Plain ? table.type : DataType::F32;
    test.values               = Values::Moderate;
    return test;
}

FusedCase reduce(Stored table, size_t rows, size_t width, size_t picks, size_t segments, ScatterFunction function)
{
    FusedCase test     = dequantize(table, rows, width, {picks});
    test.reduces       = true;
    test.function      = function;
    test.grouping      = SegmentForm::Offsets;
    test.segment_count = segments;
    return test;
}

FusedCase varied(FusedCase test, Random &random, size_t rarity)
{
    if (test.has_scales())
        vary_scales(test, random);
    if (test.reduces)
        vary_segments(test, random);
    test.values =
        random.among({Values::Moderate, Values::Moderate, Values::Bits, Values::Special, Values::Ties, Values::Tiny});
    test.index_type = random.among(index_types);
    test.policy     = random.among(policies);
    test.negatives  = !random.one_in(3);
    test.picks      = random.among({Picks::Uniform, Picks::Ends});
    test.range      = test.policy != OutOfRange::Error ? random.among(ranges)
                      : test.negatives                 ? Range::Negative
                                                       : Range::Valid;
    if (!random.one_in(rarity))
        return test;
    test.range       = random.one_in(8) ? Range::OneBad : test.range;
    test.output_type = random.among({DataType::F32, DataType::F16, DataType::BFLOAT16});
    for (Layout *layout : {&test.src_layout, &test.index_layout, &test.updates_layout, &test.dst_layout})
        *layout = random.one_in(3) ? Layout::Dense : random.among(layouts);
    test.dst_layout = test.dst_layout < Layout::SameInRow ? test.dst_layout : Layout::Padded;
    return test;
}

} // namespace validation
