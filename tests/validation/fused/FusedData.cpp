#include "tests/validation/fixtures/Inputs.h"
#include "tests/validation/fused/FusedFixture.h"

#include <algorithm>

namespace validation {
namespace {

Array values_of(DataType type, Values pattern, const Shape &shape, Random &random)
{
    Case test   = gather(shape, {1}, 0);
    test.type   = type;
    test.values = pattern;
    return make_values(test, shape, random);
}

/// Its bytes are arbitrary. With moderate values, the floats among them are such.
Array packed_table(const FusedCase &test, Random &random)
{
    const Blocks blocks = blocks_of(test.format);
    const size_t codes  = test.width() / blocks.values * blocks.bytes;
    Array        table  = values_of(DataType::U8, Values::Bits, {test.rows(), codes + blocks.trailer}, random);
    const auto   put    = [&](size_t ordinal, DataType type, size_t count)
    {
        const Array numbers = values_of(type, test.values, {count}, random);
        std::memcpy(table.address(ordinal), numbers.address(0), count * numbers.format().size);
    };
    for (size_t row = 0, first = 0; row < test.rows(); ++row, first += codes + blocks.trailer)
    {
        for (size_t block = 0; block < codes && !blocks.halves.empty(); block += blocks.bytes)
            put(first + block + blocks.halves[0], DataType::F16, blocks.halves.size());
        if (blocks.trailer != 0)
            put(first + codes, blocks.trailer == 8 ? DataType::F32 : DataType::F16, 2);
    }
    return table;
}

Array segments_of(const FusedCase &test, Random &random)
{
    const size_t        count = test.segment_count;
    const size_t        huge  = random.below(count);
    std::vector<size_t> ids(test.indices.product());
    for (size_t &id : ids)
    {
        id = test.lengths == Lengths::OneHuge && !random.one_in(50) ? huge : random.below(count);
        id -= test.lengths == Lengths::MostlyEmpty ? id % 7 : 0;
    }
    if (test.ids_ascend || test.grouping == SegmentForm::Offsets)
        std::sort(ids.begin(), ids.end());

    const bool are_ids = test.grouping == SegmentForm::Ids;
    Array      segments({are_ids ? ids.size() : count + 1}, test.segment_type);
    for (size_t i = 0; i < segments.count(); ++i)
        segments.set(i, are_ids ? ids[i] : std::lower_bound(ids.begin(), ids.end(), i) - ids.begin());
    return segments;
}

/// Makes an array constant along the dimensions where a layout has a stride of 0.
void fit_to(Layout layout, Array &array)
{
    const Shape &shape = array.shape();
    for (size_t ordinal = 0; layout >= Layout::SameInRow && ordinal < array.count(); ++ordinal)
    {
        Shape position = shape.position_of(ordinal);
        for (size_t dim = 0; dim < shape.rank(); ++dim)
            position[dim] = repeats(layout, dim, shape.rank()) ? 0 : position[dim];
        array.set(ordinal, array[shape.ordinal_of(position)]);
    }
}

} // namespace

FusedData::FusedData(const FusedCase &test, Random &random)
{
    arrays[the_table] = test.format == TableFormat::Plain ? values_of(test.type, test.values, test.src, random)
                                                          : packed_table(test, random);
    if (test.has_scales())
    {
        const size_t scales   = test.block_size == 0 ? 1 : (test.width() + test.block_size - 1) / test.block_size;
        const size_t per_byte = blocks_of(test.format).values;
        arrays[the_scales]    = values_of(test.type, test.values, {test.rows(), scales}, random);
        if (test.has_zero_points)
            arrays[the_zero_points] =
                values_of(DataType::U8, Values::Bits, {test.rows(), (scales + per_byte - 1) / per_byte}, random);
    }
    if (test.has_indices)
        arrays[the_indices] = make_indices(test, random);
    if (test.grouping != SegmentForm::Rows)
        arrays[the_segments] = segments_of(test, random);
    if (test.has_weights)
        arrays[the_weights] = values_of(DataType::F32, test.values, test.indices, random);

    fit_to(test.src_layout, arrays[the_table]);
    fit_to(test.index_layout, arrays[the_indices]);
    for (const FusedSlot slot : {the_scales, the_zero_points, the_weights})
        fit_to(test.updates_layout, arrays[slot]);
    first_bad = complete_by_reference(test, arrays);
}

} // namespace validation
