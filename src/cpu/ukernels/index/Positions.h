/// \file
/// Indices checked a vector at a time, for axes whose limit fits 31 bits.
///
/// With `shift` = limit if negatives count from the end, and 0 if not, an index x is in range exactly when
/// y = x + shift, taken as unsigned, is below limit + shift. Its position is then the lesser of y and y - shift, since
/// the wrong one of the two wraps round. So a vector costs no comparison: only the running maximum of y is tested.
#pragma once

#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
using Words = Vector<uint32_t>;
using Longs = Vector<uint64_t>;

constexpr size_t long_lanes = vector_bytes / sizeof(uint64_t);

/// Indices widened to 64 bits. GCC 12 splits a generic conversion into halves, so on x86 this names the instructions.
template <typename Index>
SHEAF_INLINE Longs load_longs(const uint8_t *indices)
{
#if defined(SHEAF_ISA_AVX2)
    constexpr bool is_signed = static_cast<Index>(-1) < 0;
    const __m128i  narrow    = sizeof(Index) >= 4   ? load<__m128i>(indices)
                               : sizeof(Index) == 2 ? _mm_cvtsi64_si128(load<int64_t>(indices))
                                                    : _mm_cvtsi32_si128(load<int32_t>(indices));
    if constexpr (sizeof(Index) == 4)
        return bit_cast<Longs>(is_signed ? _mm256_cvtepi32_epi64(narrow) : _mm256_cvtepu32_epi64(narrow));
    if constexpr (sizeof(Index) == 2)
        return bit_cast<Longs>(is_signed ? _mm256_cvtepi16_epi64(narrow) : _mm256_cvtepu16_epi64(narrow));
    if constexpr (sizeof(Index) == 1)
        return bit_cast<Longs>(is_signed ? _mm256_cvtepi8_epi64(narrow) : _mm256_cvtepu8_epi64(narrow));
#endif
    return __builtin_convertvector(load<Vector<Index, long_lanes>>(indices), Longs);
}

/// Multiplies the low words alone, which the compiler does not find by itself: NEON has no wider multiplication.
SHEAF_INLINE Longs add_products(Longs bases, Longs positions, uint32_t stride)
{
#if defined(SHEAF_ISA_NEON)
    return vmlal_n_u32(bases, vmovn_u64(positions), stride);
#elif defined(SHEAF_ISA_AVX2)
    return bases + bit_cast<Longs>(_mm256_mul_epu32(bit_cast<__m256i>(positions), _mm256_set1_epi64x(stride)));
#else
    return bases + (positions & UINT32_MAX) * stride;
#endif
}

#if defined(SHEAF_ISA_AVX2)
/// x86 multiplies the even words of a vector into 64 bits, so each index keeps a 64-bit lane, whose odd word must be 0.
constexpr size_t position_lanes = vector_bytes / 8;

SHEAF_INLINE Words in_each_lane(uint64_t value)
{
    return bit_cast<Words>(Vector<uint64_t>{} + value);
}

template <typename Index>
SHEAF_INLINE Words load_shifted(const uint8_t *indices, uint64_t shift, Words & /*overflow*/)
{
    return bit_cast<Words>(load_longs<Index>(indices) + shift);
}

SHEAF_INLINE void store_offsets(uint64_t *offsets, const uint64_t *bases, Words positions, uint32_t stride)
{
    store(offsets, add_products(load<Longs>(bases), bit_cast<Longs>(positions), stride));
}
#else
/// Each index takes one word. The upper words of 64-bit indices are collected in `overflow`, and must be 0.
constexpr size_t position_lanes = 4;

SHEAF_INLINE Words in_each_lane(uint64_t value)
{
    return Words{} + static_cast<uint32_t>(value);
}

template <typename Index>
SHEAF_INLINE Words load_shifted(const uint8_t *indices, uint64_t shift, Words &overflow)
{
    if constexpr (sizeof(Index) == 8)
    {
        const auto first  = bit_cast<Words>(load<Vector<uint64_t>>(indices) + shift);
        const auto second = bit_cast<Words>(load<Vector<uint64_t>>(indices + vector_bytes) + shift);
        overflow |= __builtin_shufflevector(first, second, 1, 3, 5, 7);
        return __builtin_shufflevector(first, second, 0, 2, 4, 6);
    }
    else
    {
        return __builtin_convertvector(load<Vector<Index, 4>>(indices), Words) + in_each_lane(shift);
    }
}

SHEAF_INLINE void store_offsets(uint64_t *offsets, const uint64_t *bases, Words positions, uint32_t stride)
{
#if defined(SHEAF_ISA_NEON)
    const uint64x2_t first  = vmlal_n_u32(vld1q_u64(bases), vget_low_u32(positions), stride);
    const uint64x2_t second = vmlal_high_n_u32(vld1q_u64(bases + 2), positions, stride);
    store(offsets, first);
    store(offsets + 2, second);
#else
    for (size_t lane = 0; lane < position_lanes; ++lane)
    {
        offsets[lane] = bases[lane] + uint64_t{positions[lane]} * stride;
    }
#endif
}
#endif

template <typename Index>
class PositionReader
{
public:
    explicit PositionReader(const AxisRule &axis)
        : _shift(axis.negatives_count_from_end ? axis.limit : 0), _last(axis.limit + _shift - 1)
    {}

    /// The positions of `position_lanes` indices. They mean nothing unless all_in_range() holds afterwards.
    [[gnu::always_inline]] Words read(const uint8_t *indices)
    {
        const Words shifted = load_shifted<Index>(indices, _shift, _overflow);
        _highest            = max(_highest, shifted);
        return min(shifted, shifted - in_each_lane(_shift));
    }

    bool all_in_range() const
    {
        return !any_bit(_overflow | (max(_highest, in_each_lane(_last)) ^ in_each_lane(_last)));
    }

private:
    uint64_t _shift;
    uint64_t _last;
    Words    _highest{};
    Words    _overflow{};
};
}}}} // namespace arm_compute::sheaf::cpu
