/// \file
/// A table's bytes as vectors of F32. This is the vector back end of rules/Formats.h.
#pragma once

#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/fused/Specs.h"
#include "src/cpu/ukernels/scatter/Half.h"

// Unrolled, these kernels take a sanitizer twice as long to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SHEAF_UNROLL _Pragma("GCC unroll 1")
#else
#define SHEAF_UNROLL _Pragma("GCC unroll 20")
#endif

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
constexpr size_t float_lanes = vector_bytes / sizeof(float);
using FloatLanes             = Vector<float>;
using ByteLanes              = Vector<uint8_t, decoded_together>;

/// A place in a row, from which `Count` codes are read at once. Any further lanes mean nothing.
template <size_t Count = decoded_together>
struct Packed
{
    using Codes = ByteLanes;
    const uint8_t *at;
};

template <size_t Count>
SHEAF_INLINE ByteLanes load_codes(const uint8_t *from)
{
    if constexpr (Count == 16)
        return load<ByteLanes>(from);
#if defined(SHEAF_ISA_NEON)
    else if constexpr (Count == 8)
        return vcombine_u8(vld1_u8(from), vdup_n_u8(0));
#endif
    else if constexpr (Count == 8)
        return bit_cast<ByteLanes>(Vector<uint64_t, 2>{load<uint64_t>(from)});
    else
        return bit_cast<ByteLanes>(Vector<uint32_t, 4>{load<uint32_t>(from)});
}

template <size_t Count>
SHEAF_INLINE int byte_at(Packed<Count> bytes, uint32_t n)
{
    return bytes.at[n];
}

template <size_t Count>
SHEAF_INLINE float half_at(Packed<Count> bytes, uint32_t n)
{
    return to_float(load<F16>(bytes.at + n));
}

template <size_t Count>
SHEAF_INLINE float float_at(Packed<Count> bytes, uint32_t n)
{
    return load<float>(bytes.at + n);
}

template <size_t Count>
SHEAF_INLINE ByteLanes bytes_from(Packed<Count> bytes, uint32_t n)
{
    return load_codes<Count>(bytes.at + n);
}

template <size_t Count>
SHEAF_INLINE ByteLanes nibbles_from(Packed<Count> bytes, uint32_t n)
{
    const ByteLanes low  = load_codes<Count / 2>(bytes.at + n / 2);
    const auto      high = bit_cast<ByteLanes>(bit_cast<Vector<uint16_t, 8>>(low) >> 4U);
    return __builtin_shufflevector(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23) & uint8_t{15};
}

template <size_t Count>
SHEAF_INLINE ByteLanes bits_from(Packed<Count> bytes, uint32_t n)
{
    constexpr ByteLanes bit{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const auto          both   = bit_cast<ByteLanes>(Vector<uint16_t, 8>{} + load<uint16_t>(bytes.at + n / 8));
    const ByteLanes     spread = __builtin_shufflevector(both, both, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    return bit_cast<ByteLanes>((spread & bit) != 0);
}

/// The `part`-th vector's worth of codes. GCC 12 makes a generic conversion lane by lane, so this names the
/// instructions.
template <bool IsSigned>
SHEAF_INLINE FloatLanes widened(ByteLanes codes, [[maybe_unused]] size_t part)
{
#if defined(SHEAF_ISA_NEON)
    // One look-up puts each code in the top byte of a word, and the conversion takes the rest for a fraction.
    const auto       first = static_cast<uint32_t>(4 * part);
    const uint32x4_t picks = (uint32x4_t{0, 1, 2, 3} + first) << 24U | 0xFFFFFFU;
    const uint8x16_t words = vqtbl1q_u8(codes, bit_cast<uint8x16_t>(picks));
    return IsSigned ? vcvtq_n_f32_s32(bit_cast<int32x4_t>(words), 24)
                    : vcvtq_n_f32_u32(bit_cast<uint32x4_t>(words), 24);
#elif defined(SHEAF_ISA_AVX512)
    const auto bytes = bit_cast<__m128i>(codes);
    return _mm512_cvtepi32_ps(IsSigned ? _mm512_cvtepi8_epi32(bytes) : _mm512_cvtepu8_epi32(bytes));
#elif defined(SHEAF_ISA_AVX2)
    const auto both  = bit_cast<__m128i>(codes);
    const auto bytes = part == 0 ? both : _mm_unpackhi_epi64(both, both);
    return _mm256_cvtepi32_ps(IsSigned ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
#else
    const auto word  = Vector<uint32_t>{} + bit_cast<Vector<uint32_t>>(codes)[part];
    const auto top   = word * Vector<uint32_t>{1U << 24U, 1U << 16U, 1U << 8U, 1};
    const auto words = IsSigned ? bit_cast<Vector<int32_t>>(top) >> 24 : bit_cast<Vector<int32_t>>(top >> 24U);
    return __builtin_convertvector(words, FloatLanes);
#endif
}

/// What turns codes into values.
struct Affine
{
    float scale;
    float bias;
    int   zero;
};

template <int Format>
SHEAF_INLINE Affine affine_of(Packed<> block, uint32_t n)
{
    return {scale_of(Format, block, n), has_bias(Format) ? bias_of(Format, block, n) : 0, code_of_zero(Format)};
}

/// The `part`-th vector of the values of some codes.
template <int Format>
SHEAF_INLINE FloatLanes values_of(ByteLanes codes, size_t part, const Affine &affine)
{
    // The difference of two 8-bit codes needs nine bits. Any other fits a signed byte.
    const FloatLanes centred = Format == FORMAT_ROWWISE8 ? widened<false>(codes, part)
                               : Format == FORMAT_U8 || Format == FORMAT_S8
                                   ? widened<false>(codes, part) - static_cast<float>(affine.zero)
                                   : widened<true>(codes - static_cast<uint8_t>(affine.zero), part);
    return DECODED(Format, centred, affine.scale, affine.bias);
}

/// Reads `Words` words, or a vector if that is less. They are repeated to fill it, since GCC keeps narrower vectors in
/// memory.
template <typename V, size_t Words>
SHEAF_INLINE V load_lanes(const void *from)
{
    if constexpr (Words == 1)
        return bit_cast<V>(Vector<uint32_t>{} + load<uint32_t>(from));
    else if constexpr (Words == 2)
        return bit_cast<V>(Vector<uint64_t>{} + load<uint64_t>(from));
#if defined(SHEAF_ISA_AVX2)
    else if constexpr (Words == 4)
        return bit_cast<V>(_mm256_broadcastsi128_si256(load<__m128i>(from)));
#endif
    else
        return load<V>(from);
}

template <size_t Words, typename V>
SHEAF_INLINE void store_lanes(void *to, V values)
{
    if constexpr (Words == 1)
        store(to, values[0]);
    else if constexpr (Words == 2)
        store(to, bit_cast<Vector<uint64_t>>(values)[0]);
    else if constexpr (Words == 4)
        store(to, __builtin_shufflevector(values, values, 0, 1, 2, 3));
    else
        store(to, values);
}

/// `Count` elements of a plain table, or a vector if that is less. GCC 12 widens BFLOAT16 in halves, so this names the
/// instructions.
template <int Format, size_t Count = float_lanes>
SHEAF_INLINE FloatLanes load_plain(const uint8_t *from)
{
    if constexpr (Format == FORMAT_F32)
        return load_lanes<FloatLanes, Count>(from);
    else
    {
#if defined(SHEAF_ISA_AVX512)
        const auto halves = load<__m256i>(from);
        return Format == FORMAT_F16 ? _mm512_cvtph_ps(halves)
                                    : bit_cast<__m512>(_mm512_slli_epi32(_mm512_cvtepu16_epi32(halves), 16));
#elif defined(SHEAF_ISA_AVX2)
        const auto halves = bit_cast<__m128i>(load_codes<(Count == 4 ? 8 : 16)>(from));
        return Format == FORMAT_F16 ? _mm256_cvtph_ps(halves)
                                    : bit_cast<__m256>(_mm256_slli_epi32(_mm256_cvtepu16_epi32(halves), 16));
#else
        const auto halves = load<Vector<uint16_t, float_lanes>>(from);
        if constexpr (Format == FORMAT_F16)
            return to_floats<float_lanes>(halves, F16{});
#if defined(SHEAF_ISA_NEON)
        return bit_cast<FloatLanes>(vshll_n_u16(halves, 16));
#else
        return to_floats<float_lanes>(halves, BF16{});
#endif
#endif
    }
}

SHEAF_INLINE FloatLanes in_all_lanes(float value)
{
    return load_lanes<FloatLanes, 1>(&value);
}

/// Copies come first, since x86 makes them as it loads.
SHEAF_INLINE FloatLanes in_all_lanes(F16 value)
{
    const auto halves = Vector<uint16_t, float_lanes>{} + static_cast<uint16_t>(value);
    return load_plain<FORMAT_F16>(reinterpret_cast<const uint8_t *>(&halves));
}

#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
/// The `part`-th vector of `Count` nibbles, for which 4 bytes or more are read. None is shifted, so the odd lanes are
/// 16 times their codes.
template <size_t Count>
SHEAF_INLINE FloatLanes nibbles_as_they_lie(const uint8_t *from, size_t part)
{
    // Each 16 bytes hold the low nibbles and then the high ones, and a look-up widens them in turn.
    constexpr uint64_t low   = 0x0F0F0F0F0F0F0F0F;
    const auto         bytes = load_lanes<Vector<uint64_t>, (Count + 7) / 8>(from);
    const auto         first = static_cast<uint32_t>(part * float_lanes / 2);
#if defined(SHEAF_ISA_NEON)
    const auto nibbles = bit_cast<uint8x16_t>(bytes & Vector<uint64_t>{low, ~low});
    const auto picks   = bit_cast<uint8x16_t>((uint32x4_t{0, 8, 1, 9} + first) << 24U | 0xFFFFFFU);
    return vcvtq_n_f32_u32(bit_cast<uint32x4_t>(vqtbl1q_u8(nibbles, picks)), 24);
#else
    const auto nibbles = bit_cast<__m256i>(bytes & Vector<uint64_t>{low, ~low, low, ~low});
    const auto picks   = bit_cast<__m256i>((Vector<uint32_t>{0, 8, 1, 9, 2, 10, 3, 11} + first) | 0xFFFFFF00U);
    return _mm256_cvtepi32_ps(_mm256_shuffle_epi8(nibbles, picks));
#endif
}

/// a * b + c, where the product is exact, so that fusing changes no bit. NEON's fused form would need a copy of c.
SHEAF_INLINE FloatLanes exact_multiply_add(FloatLanes a, FloatLanes b, FloatLanes c)
{
#if defined(SHEAF_ISA_AVX2)
    return _mm256_fmadd_ps(a, b, c);
#else
    return a * b + c;
#endif
}
#endif

/// Stores the first `Count` values.
template <size_t Count = float_lanes>
SHEAF_INLINE void store_as(uint8_t *to, FloatLanes values, float /*type*/)
{
    store_lanes<Count>(to, values);
}

template <size_t Count = float_lanes>
SHEAF_INLINE void store_as(uint8_t *to, FloatLanes values, F16 /*type*/)
{
#if defined(SHEAF_ISA_AVX512)
    const auto halves = _mm512_maskz_cvtps_ph(0xFFFF, values, _MM_FROUND_TO_NEAREST_INT);
#else
    const auto halves = rounded<float_lanes>(values, F16{});
#endif
    std::memcpy(to, &halves, Count * sizeof(F16));
}

/// Where a column starts in a row. It must be the start of a block.
template <int Format>
SHEAF_INLINE size_t bytes_before(size_t column)
{
    return column / block_values(Format) * block_bytes(Format);
}
}}}} // namespace arm_compute::sheaf::cpu
