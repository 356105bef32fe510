#include "tests/validation/reference/Fused.h"

#include <cmath>

namespace validation {
namespace {

using Row = std::vector<float>;

float value_at(const Array &array, size_t ordinal)
{
    return static_cast<float>(array.format().decode(array[ordinal]));
}

/// `count` bits from bit `first` of a byte.
int bits(uint8_t byte, size_t first, size_t count)
{
    return byte / (1 << first) % (1 << count);
}

float half(const uint8_t *at)
{
    return static_cast<float>(Format(DataType::F16).decode(at[0] + 256 * at[1]));
}

float single(const uint8_t *at)
{
    float value = 0;
    std::memcpy(&value, at, sizeof value);
    return value;
}

/// Value i of a block of 32.
float small_block_value(TableFormat format, const uint8_t *block, size_t i)
{
    const float d      = half(block);
    const auto  nibble = [&](size_t start) { return i < 16 ? block[start + i] % 16 : block[start + i - 16] / 16; };
    const auto  fifth  = [&](size_t start) { return 16 * bits(block[start + i / 8], i % 8, 1); };
    switch (format)
    {
    case TableFormat::Q4_0: return d * static_cast<float>(nibble(2) - 8);
    case TableFormat::Q4_1: return d * static_cast<float>(nibble(4)) + half(block + 2);
    case TableFormat::Q5_0: return d * static_cast<float>(nibble(6) + fifth(2) - 16);
    case TableFormat::Q5_1: return d * static_cast<float>(nibble(8) + fifth(4)) + half(block + 2);
    default: return d * static_cast<float>(static_cast<int8_t>(block[2 + i]));
    }
}

/// Value i of a block of 256: the l-th of the j-th 32, which are the quarter-th 32 of one half.
float large_block_value(TableFormat format, const uint8_t *block, size_t i)
{
    const size_t l = i % 32, j = i / 32, side = j / 4, quarter = j % 4, sixteenth = i / 16;
    const auto   times = [](float a, int b) { return a * static_cast<float>(b); };
    if (format == TableFormat::Q2_K)
    {
        const int code = bits(block[16 + 32 * side + l], 2 * quarter, 2);
        return times(times(half(block + 80), block[sixteenth] % 16), code) -
               times(half(block + 82), block[sixteenth] / 16);
    }
    if (format == TableFormat::Q3_K)
    {
        const uint8_t *packed = block + 96;
        const int      low    = sixteenth < 8 ? packed[sixteenth] % 16 : packed[sixteenth - 8] / 16;
        const int      factor = low + 16 * bits(packed[8 + sixteenth % 4], 2 * (sixteenth / 4), 2) - 32;
        const int      code   = bits(block[32 + 32 * side + l], 2 * quarter, 2) - (bits(block[l], j, 1) == 1 ? 0 : 4);
        return times(times(half(block + 108), factor), code);
    }
    if (format == TableFormat::Q6_K)
    {
        const int low  = bits(block[64 * side + 32 * (quarter % 2) + l], 4 * (quarter / 2), 4);
        const int high = bits(block[128 + 32 * side + l], 2 * quarter, 2);
        return times(times(half(block + 208), static_cast<int8_t>(block[192 + sixteenth])), low + 16 * high - 32);
    }
    const uint8_t *packed   = block + 4;
    const int      factor   = j < 4 ? packed[j] % 64 : packed[j + 4] % 16 + 16 * (packed[j - 4] / 64);
    const int      minimum  = j < 4 ? packed[j + 4] % 64 : packed[j + 4] / 16 + 16 * (packed[j] / 64);
    const bool     has_five = format == TableFormat::Q5_K;
    const int      low      = bits(block[(has_five ? 48 : 16) + 32 * (j / 2) + l], 4 * (j % 2), 4);
    const int      code     = low + (has_five ? 16 * bits(block[16 + l], j, 1) : 0);
    return times(times(half(block), factor), code) - times(half(block + 2), minimum);
}

/// The i-th of some bytes or nibbles.
int code_at(TableFormat format, const uint8_t *codes, size_t i)
{
    if (blocks_of(format).values == 1)
        return format == TableFormat::S8 ? static_cast<int8_t>(codes[i]) : codes[i];
    const int nibble = bits(codes[i / 2], 4 * (i % 2), 4);
    return format == TableFormat::S4 && nibble >= 8 ? nibble - 16 : nibble;
}

Row decoded(const FusedCase &test, const FusedArrays &arrays, size_t row)
{
    const auto           start_in = [&](FusedSlot slot) { return row * arrays[slot].shape()[1]; };
    const Blocks         blocks   = blocks_of(test.format);
    const uint8_t *const bytes    = arrays[the_table].address(start_in(the_table));
    const uint8_t *const end      = bytes + test.width() / blocks.values * blocks.bytes;

    Row values(test.width());
    for (size_t i = 0; i < values.size(); ++i)
    {
        if (test.format == TableFormat::Plain)
            values[i] = value_at(arrays[the_table], start_in(the_table) + i);
        else if (blocks.values == 32)
            values[i] = small_block_value(test.format, bytes + i / 32 * blocks.bytes, i % 32);
        else if (blocks.values == 256)
            values[i] = large_block_value(test.format, bytes + i / 256 * blocks.bytes, i % 256);
        else if (test.format == TableFormat::Rowwise8)
            values[i] = static_cast<float>(bytes[i]) * single(end) + single(end + 4);
        else if (test.format == TableFormat::Rowwise4)
            values[i] = static_cast<float>(code_at(test.format, bytes, i)) * half(end) + half(end + 2);
        else
        {
            const size_t  block = test.block_size == 0 ? 0 : i / test.block_size;
            const int64_t zero =
                test.has_zero_points
                    ? code_at(test.format, arrays[the_zero_points].address(start_in(the_zero_points)), block)
                    : test.zero_point;
            values[i] = static_cast<float>(code_at(test.format, bytes, i) - zero) *
                        value_at(arrays[the_scales], start_in(the_scales) + block);
        }
    }
    return values;
}

std::vector<size_t> segment_of_each_pick(const FusedCase &test, const Array &segments)
{
    std::vector<size_t> owners;
    for (size_t pick = 0, segment = 0; pick < test.indices.product(); ++pick)
    {
        while (test.grouping == SegmentForm::Offsets && segments[segment + 1] <= pick)
            ++segment;
        owners.push_back(test.grouping == SegmentForm::Offsets ? segment
                         : test.grouping == SegmentForm::Ids   ? segments[pick]
                                                               : pick / test.indices[1]);
    }
    return owners;
}

bool beats(ScatterFunction function, float term, float best)
{
    if (std::isnan(term) || std::isnan(best))
        return !std::isnan(best);
    const auto is_below = [](float a, float b) { return a < b || (a == b && std::signbit(a) && !std::signbit(b)); };
    return function == ScatterFunction::Max ? is_below(best, term) : is_below(term, best);
}

} // namespace

Blocks blocks_of(TableFormat format)
{
    switch (format)
    {
    case TableFormat::Q4_0: return {32, 18, 0, {0}};
    case TableFormat::Q4_1: return {32, 20, 0, {0, 2}};
    case TableFormat::Q5_0: return {32, 22, 0, {0}};
    case TableFormat::Q5_1: return {32, 24, 0, {0, 2}};
    case TableFormat::Q8_0: return {32, 34, 0, {0}};
    case TableFormat::Q2_K: return {256, 84, 0, {80, 82}};
    case TableFormat::Q3_K: return {256, 110, 0, {108}};
    case TableFormat::Q4_K: return {256, 144, 0, {0, 2}};
    case TableFormat::Q5_K: return {256, 176, 0, {0, 2}};
    case TableFormat::Q6_K: return {256, 210, 0, {208}};
    case TableFormat::Rowwise8: return {1, 1, 8};
    case TableFormat::Rowwise4: return {2, 1, 4};
    case TableFormat::U4:
    case TableFormat::S4: return {2, 1};
    default: return {1, 1};
    }
}

size_t complete_by_reference(const FusedCase &test, FusedArrays &arrays)
{
    // A Gather from 1, 2, 3... tells the row of each pick, or 0 for one that is ignored.
    Case lookup = test;
    lookup.src  = {test.rows()};
    lookup.type = DataType::U64;
    Array numbers(lookup.src, lookup.type);
    for (size_t row = 0; row < test.rows(); ++row)
        numbers.set(row, row + 1);
    const Outputs picked =
        test.has_indices ? reference(lookup, {numbers, arrays[the_indices], {}}) : Outputs{numbers, {}, nowhere, {}};
    if (picked.first_bad != nowhere)
        return picked.first_bad;

    const size_t              width = test.width();
    const std::vector<size_t> owners =
        test.reduces ? segment_of_each_pick(test, arrays[the_segments]) : std::vector<size_t>();
    const bool           is_sum = test.function == ScatterFunction::Add || test.function == ScatterFunction::Mean;
    std::vector<Row>     rows(test.rows());
    Row                  results(test.result_shape().product());
    std::vector<int64_t> winners(results.size(), -1);
    std::vector<size_t>  terms(test.segment_count);
    for (size_t pick = 0; pick < picked.dst.count(); ++pick)
    {
        if (picked.dst[pick] == 0)
            continue;
        Row &row = rows[picked.dst[pick] - 1];
        if (row.empty())
            row = decoded(test, arrays, picked.dst[pick] - 1);
        const size_t first  = (test.reduces ? owners[pick] : pick) * width;
        const float  weight = test.has_weights ? value_at(arrays[the_weights], pick) : 1;
        for (size_t cell = first; cell < first + width; ++cell)
        {
            const float term = row[cell - first] * weight;
            if (test.reduces && is_sum)
                results[cell] += term;
            else if (winners[cell] < 0 || beats(test.function, term, results[cell]))
            {
                results[cell] = term;
                winners[cell] = static_cast<int64_t>(pick);
            }
        }
        if (test.reduces)
            ++terms[owners[pick]];
    }

    Array &dst = arrays[the_dst] = Array(test.result_shape(), test.output_type);
    arrays[the_winners]          = test.has_winners ? Array(test.result_shape(), DataType::S64) : Array();
    for (size_t cell = 0; cell < results.size(); ++cell)
    {
        if (test.function == ScatterFunction::Mean && terms[cell / width] != 0)
            results[cell] /= static_cast<float>(terms[cell / width]);
        dst.set(cell, dst.format().encode(results[cell]));
        if (test.has_winners)
            arrays[the_winners].set(cell, static_cast<uint64_t>(winners[cell]));
    }
    return nowhere;
}

} // namespace validation
