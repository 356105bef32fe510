/// \file
/// The decoder that takes any strides, block size and width, a value at a time: the scalar back end of rules/Formats.h.
#pragma once

#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/fused/Specs.h"
#include "src/cpu/ukernels/scatter/Half.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// A place in a row whose bytes are `step` apart.
struct Spread
{
    using Codes = uint8_t;
    const uint8_t *at;
    size_t         step;
};

SHEAF_INLINE Spread place_in(const Matrix<const uint8_t> &matrix, size_t row, size_t element)
{
    return {matrix.data + row * matrix.row + element * matrix.step, matrix.step};
}

SHEAF_INLINE int byte_at(Spread bytes, uint32_t n)
{
    return bytes.at[n * bytes.step];
}

SHEAF_INLINE uint32_t pair_at(Spread bytes, uint32_t n)
{
    return static_cast<uint32_t>(byte_at(bytes, n) | byte_at(bytes, n + 1) << 8);
}

SHEAF_INLINE float half_at(Spread bytes, uint32_t n)
{
    return to_float(static_cast<F16>(pair_at(bytes, n)));
}

SHEAF_INLINE float float_at(Spread bytes, uint32_t n)
{
    return bit_cast<float>(pair_at(bytes, n) | pair_at(bytes, n + 2) << 16U);
}

SHEAF_INLINE uint8_t bytes_from(Spread bytes, uint32_t n)
{
    return byte_at(bytes, n);
}

SHEAF_INLINE uint8_t nibbles_from(Spread bytes, uint32_t n)
{
    return byte_at(bytes, n / 2) >> (n % 2 * 4) & 15;
}

SHEAF_INLINE uint8_t bits_from(Spread bytes, uint32_t n)
{
    return -(byte_at(bytes, n / 8) >> (n % 8) & 1);
}

/// Decodes the values from `column` on that share its scale, up to `end` at most. Returns how many those are.
SHEAF_INLINE size_t decode_run(const TableRows &table, size_t row, size_t column, size_t end, uint8_t *to)
{
    const int    format    = table.format;
    const size_t per_block = block_values(format);
    const auto   shift     = static_cast<unsigned int>(__builtin_ctzll(per_block));
    const auto   block_of  = [&](size_t at) { return place_in(table.codes, row, (at >> shift) * block_bytes(format)); };
    const auto   in_block  = [&](size_t at) { return static_cast<uint32_t>(at & (per_block - 1)); };

    float scale = 0;
    float bias  = 0;
    int   zero  = table.zero_point;
    if (has_scales_apart(format))
    {
        const size_t         block  = table.block_size == table.width ? 0 : column / table.block_size;
        const uint8_t *const stored = place_in(table.scales, row, block).at;
        scale                       = table.has_half_scales ? to_float(load<F16>(stored)) : load<float>(stored);
        if (table.zero_points.data != nullptr)
            zero = zero_point_at(format, place_in(table.zero_points, row, block >> shift), in_block(block));
        end = min(end, (block + 1) * table.block_size);
    }
    else
    {
        const Spread block = block_of(is_rowwise(format) ? table.width : column);
        scale              = scale_of(format, block, in_block(column));
        bias               = has_bias(format) ? bias_of(format, block, in_block(column)) : 0;
        end                = is_rowwise(format) ? end : column + decoded_together;
    }
    for (size_t at = column; at < end; ++at, to += sizeof(float))
    {
        const auto centred = static_cast<float>(codes_from(format, block_of(at), in_block(at)) - zero);
        store<float>(to, DECODED(format, centred, scale, bias));
    }
    return end - column;
}

template <typename Element>
SHEAF_INLINE void convert_each(Spread from, size_t count, uint8_t *to)
{
    for (size_t i = 0; i < count; ++i)
    {
        const auto element = load<Element>(from.at + i * from.step);
        if constexpr (sizeof(Element) == sizeof(float))
            store(to + i * sizeof(float), element);
        else
            store(to + i * sizeof(float), to_float(element));
    }
}

inline void decode_any(const TableRows &shared, const uint64_t *rows, size_t count, size_t ahead, Columns columns,
                       uint8_t *dst, size_t dst_row)
{
    const TableRows table = shared;
    const size_t    end   = columns.first + columns.count;
    for (const uint64_t *row = rows; row != rows + count; ++row, dst += dst_row)
    {
        prefetch(table.codes.data, row[ahead] * table.codes.row);
        if (table.format == FORMAT_F32)
            convert_each<float>(place_in(table.codes, *row, columns.first), columns.count, dst);
        else if (table.format == FORMAT_F16)
            convert_each<F16>(place_in(table.codes, *row, columns.first), columns.count, dst);
        else if (table.format == FORMAT_BF16)
            convert_each<BF16>(place_in(table.codes, *row, columns.first), columns.count, dst);
        for (size_t column = columns.first; !is_plain(table.format) && column < end;)
            column += decode_run(table, *row, column, end, dst + (column - columns.first) * sizeof(float));
    }
}
}}}} // namespace arm_compute::sheaf::cpu
