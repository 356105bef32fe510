// The layouts of packed tables. Like Index.h, this is both C++ and OpenCL C.
//
// A row is a run of blocks. In every format, value = (code - zero) * scale, plus a bias if the format has one, and 16
// neighbouring values of a GGUF block share their scale and bias. So the decoders below serve 1, 4 or 16 values at
// once. A back end chooses by the types that it brings:
//
//   Codes                             N lanes of uint8_t, where N divides 16
//   Bytes                             a place in a row
//   byte_at(bytes, n)                 byte n
//   half_at(bytes, n), float_at(...)  the F16 or F32 that starts at byte n, as a float
//   bytes_from(bytes, n)              N bytes from byte n on
//   nibbles_from(bytes, n)            N nibbles from nibble n on, the low one of a byte first
//   bits_from(bytes, n)               N bits from bit n on, the lowest of a byte first, each as 0 or 255
#ifdef __OPENCL_VERSION__
#define FORMAT_FACT static inline
#define FORMAT_DECODER static inline
#else
#pragma once

#include <cstdint>

#define FORMAT_FACT static constexpr
#define FORMAT_DECODER                                                                                                 \
    template <typename Bytes, typename Codes = typename Bytes::Codes>                                                  \
    [[gnu::always_inline]] static inline
#endif

/// The values of TableFormat, with Plain split by the type of the elements.
enum
{
    FORMAT_F32,
    FORMAT_Q4_0,
    FORMAT_Q4_1,
    FORMAT_Q5_0,
    FORMAT_Q5_1,
    FORMAT_Q8_0,
    FORMAT_Q2_K,
    FORMAT_Q3_K,
    FORMAT_Q4_K,
    FORMAT_Q5_K,
    FORMAT_Q6_K,
    FORMAT_ROWWISE8,
    FORMAT_ROWWISE4,
    FORMAT_U8,
    FORMAT_S8,
    FORMAT_U4,
    FORMAT_S4,
    FORMAT_F16,
    FORMAT_BF16
};

FORMAT_FACT bool is_plain(int format)
{
    return format == FORMAT_F32 || format >= FORMAT_F16;
}

FORMAT_FACT bool is_gguf(int format)
{
    return format >= FORMAT_Q4_0 && format <= FORMAT_Q6_K;
}

/// Whether the scale and bias follow the codes of a row.
FORMAT_FACT bool is_rowwise(int format)
{
    return format == FORMAT_ROWWISE8 || format == FORMAT_ROWWISE4;
}

/// Whether the scales, and perhaps the zeros, are tensors of their own.
FORMAT_FACT bool has_scales_apart(int format)
{
    return format >= FORMAT_U8 && format <= FORMAT_S4;
}

FORMAT_FACT bool has_bias(int format)
{
    return format == FORMAT_Q4_1 || format == FORMAT_Q5_1 || format == FORMAT_Q2_K || format == FORMAT_Q4_K ||
           format == FORMAT_Q5_K || is_rowwise(format);
}

/// Outside GGUF, a block is one element or one byte of codes.
FORMAT_FACT uint32_t block_values(int format)
{
    if (is_gguf(format))
        return format >= FORMAT_Q2_K ? 256 : 32;
    return format == FORMAT_ROWWISE4 || format == FORMAT_U4 || format == FORMAT_S4 ? 2 : 1;
}

FORMAT_FACT uint32_t block_bytes(int format)
{
    switch (format)
    {
    case FORMAT_Q4_0: return 18;  // scale, 16 bytes of codes
    case FORMAT_Q4_1: return 20;  // scale, bias, 16 of codes
    case FORMAT_Q5_0: return 22;  // scale, 4 of fifth bits, 16 of codes
    case FORMAT_Q5_1: return 24;  // scale, bias, 4 of fifth bits, 16 of codes
    case FORMAT_Q8_0: return 34;  // scale, 32 of codes
    case FORMAT_Q2_K: return 84;  // 16 of factors, 64 of codes, scale, bias
    case FORMAT_Q3_K: return 110; // 32 of third bits, 64 of codes, 12 of factors, scale
    case FORMAT_Q4_K: return 144; // scale, bias, 12 of factors, 128 of codes
    case FORMAT_Q5_K: return 176; // scale, bias, 12 of factors, 32 of fifth bits, 128 of codes
    case FORMAT_Q6_K: return 210; // 128 of codes, 64 of upper bits, 16 of factors, scale
    case FORMAT_F32: return 4;
    case FORMAT_F16:
    case FORMAT_BF16: return 2;
    default: return 1;
    }
}

/// The bytes that follow the last block of a row.
FORMAT_FACT uint32_t trailer_bytes(int format)
{
    return format == FORMAT_ROWWISE8 ? 8 : format == FORMAT_ROWWISE4 ? 4 : 0;
}

/// Codes are unsigned here: signed ones are moved up by this much. A zero point moves with them.
FORMAT_FACT int code_of_zero(int format)
{
    switch (format)
    {
    case FORMAT_Q3_K: return 4;
    case FORMAT_Q4_0:
    case FORMAT_S4: return 8;
    case FORMAT_Q5_0: return 16;
    case FORMAT_Q6_K: return 32;
    case FORMAT_Q8_0:
    case FORMAT_S8: return 128;
    default: return 0;
    }
}

/// GGUF stores codes of `bits` bits in planes of `span` bytes: the lowest bits of these hold `span` codes, the next
/// bits the `span` after those, and so on. This reads from code `n` on, of the planes that start at byte `start`, and
/// puts the codes at bit `place`.
FORMAT_DECODER Codes planar(Bytes block, uint32_t start, uint32_t span, uint32_t bits, uint32_t n, uint32_t place)
{
    const uint32_t per_plane = span * 8 / bits;
    const uint32_t shift     = n % per_plane / span * bits;
    const Codes    bytes     = bytes_from(block, start + n / per_plane * span + n % span);
    const Codes    moved     = shift >= place ? bytes >> (uint8_t)(shift - place) : bytes << (uint8_t)(place - shift);
    const uint8_t  mask      = (uint8_t)(((1U << bits) - 1) << place);
    return shift + bits == 8 && place == 0 ? moved : moved & mask;
}

/// The codes of a block, from value `n` on.
FORMAT_DECODER Codes codes_from(int format, Bytes block, uint32_t n)
{
    switch (format)
    {
    case FORMAT_Q4_0: return planar(block, 2, 16, 4, n, 0);
    case FORMAT_Q4_1: return planar(block, 4, 16, 4, n, 0);
    case FORMAT_Q5_0: return planar(block, 6, 16, 4, n, 0) | (bits_from(block, 16 + n) & (uint8_t)16);
    case FORMAT_Q5_1: return planar(block, 8, 16, 4, n, 0) | (bits_from(block, 32 + n) & (uint8_t)16);
    case FORMAT_Q8_0: return bytes_from(block, 2 + n) + (uint8_t)128;
    case FORMAT_Q2_K: return planar(block, 16, 32, 2, n, 0);
    case FORMAT_Q3_K: return planar(block, 32, 32, 2, n, 0) | planar(block, 0, 32, 1, n, 2);
    case FORMAT_Q4_K: return planar(block, 16, 32, 4, n, 0);
    case FORMAT_Q5_K: return planar(block, 48, 32, 4, n, 0) | planar(block, 16, 32, 1, n, 4);
    case FORMAT_Q6_K: return planar(block, 0, 64, 4, n, 0) | planar(block, 128, 32, 2, n, 4);
    case FORMAT_ROWWISE8:
    case FORMAT_U8: return bytes_from(block, n);
    case FORMAT_S8: return bytes_from(block, n) + (uint8_t)128;
    case FORMAT_S4: return nibbles_from(block, n) ^ (uint8_t)8;
    default: return nibbles_from(block, n);
    }
}

/// One of the sixteen 6-bit factors of Q4_K and Q5_K: that of the scale or of the bias, for 32 values from `n` on.
FORMAT_DECODER int six_bit_factor(Bytes block, uint32_t n, bool of_bias)
{
    const uint32_t group = n / 32;
    const int      own   = byte_at(block, (of_bias ? 8 : 4) + group % 4);
    return group < 4 ? own & 63 : (own >> 6 << 4) | (byte_at(block, 8 + group) >> (of_bias ? 4 : 0) & 15);
}

/// The scale of value `n` of a block. A rowwise format takes its trailer for the block.
FORMAT_DECODER float scale_of(int format, Bytes block, uint32_t n)
{
    const uint32_t group = n / 16;
    switch (format)
    {
    case FORMAT_Q2_K: return half_at(block, 80) * (float)(byte_at(block, group) & 15);
    case FORMAT_Q3_K:
    {
        const int low  = byte_at(block, 96 + group % 8) >> (group / 8 * 4) & 15;
        const int high = byte_at(block, 104 + group % 4) >> (group / 4 * 2) & 3;
        return half_at(block, 108) * (float)((high << 4 | low) - 32);
    }
    case FORMAT_Q4_K:
    case FORMAT_Q5_K: return half_at(block, 0) * (float)six_bit_factor(block, n, false);
    case FORMAT_Q6_K: return half_at(block, 208) * (float)(int8_t)byte_at(block, 192 + group);
    case FORMAT_ROWWISE8: return float_at(block, 0);
    default: return half_at(block, 0);
    }
}

/// The same for the bias of a format that has one.
FORMAT_DECODER float bias_of(int format, Bytes block, uint32_t n)
{
    switch (format)
    {
    case FORMAT_Q2_K: return -(half_at(block, 82) * (float)(byte_at(block, n / 16) >> 4));
    case FORMAT_Q4_K:
    case FORMAT_Q5_K: return -(half_at(block, 2) * (float)six_bit_factor(block, n, true));
    case FORMAT_ROWWISE8: return float_at(block, 4);
    default: return half_at(block, 2);
    }
}

/// The `n`-th zero point from `points` on, as a code.
FORMAT_DECODER int zero_point_at(int format, Bytes points, uint32_t n)
{
    const int stored = block_values(format) == 2 ? byte_at(points, n / 2) >> (n % 2 * 4) & 15 : byte_at(points, n);
    return stored ^ code_of_zero(format);
}

/// `centred` is code - zero, as floats. The product is rounded before the bias is added.
#define DECODED(format, centred, scale, bias) (has_bias(format) ? (centred) * (scale) + (bias) : (centred) * (scale))
