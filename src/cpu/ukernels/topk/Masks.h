/// \file
/// Comparisons of whole groups, gathered into a word of bits or a count.
#pragma once

#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
#if defined(SHEAF_ISA_AVX512) || defined(SHEAF_ISA_AVX2)
/// The lanes in which a >= b, as bits.
template <typename V>
SHEAF_INLINE uint64_t at_least(V a, V b)
{
    constexpr size_t size = sizeof(LaneOf<V>);
#if defined(SHEAF_ISA_AVX512)
    if constexpr (std::is_same_v<LaneOf<V>, float>)
        return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ);
    else if constexpr (std::is_same_v<LaneOf<V>, double>)
        return _mm512_cmp_pd_mask(a, b, _CMP_GE_OQ);
    else if constexpr (size == 1)
        return _mm512_cmpge_epu8_mask(bit_cast<__m512i>(a), bit_cast<__m512i>(b));
    else if constexpr (size == 2)
        return _mm512_cmpge_epu16_mask(bit_cast<__m512i>(a), bit_cast<__m512i>(b));
    else if constexpr (size == 4)
        return _mm512_cmpge_epu32_mask(bit_cast<__m512i>(a), bit_cast<__m512i>(b));
    else
        return _mm512_cmpge_epu64_mask(bit_cast<__m512i>(a), bit_cast<__m512i>(b));
#else
    const auto mask = bit_cast<__m256i>(a >= b);
    if constexpr (size == 1)
        return static_cast<uint32_t>(_mm256_movemask_epi8(mask));
    else if constexpr (size == 2)
        return static_cast<uint32_t>(
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(mask), _mm256_extracti128_si256(mask, 1))));
    else if constexpr (size == 4)
        return static_cast<uint32_t>(_mm256_movemask_ps(bit_cast<__m256>(mask)));
    else
        return static_cast<uint32_t>(_mm256_movemask_pd(bit_cast<__m256d>(mask)));
#endif
}

/// One bit for each element of a group. `compare(n)` is at_least() of the group's n-th vector.
template <typename Key, typename Compare>
SHEAF_INLINE uint64_t group_bits(const Compare &compare)
{
    return tree<group_length / lanes_of<Key>>(
        [&](size_t number) SHEAF_INLINE_LAMBDA { return compare(number) << (number * lanes_of<Key>); },
        [](uint64_t low, uint64_t high) SHEAF_INLINE_LAMBDA { return low | high; });
}

template <typename Key, typename Compare>
SHEAF_INLINE size_t group_count(const Compare &compare)
{
    return tree<group_length / lanes_of<Key>>([&](size_t number) SHEAF_INLINE_LAMBDA
                                              { return __builtin_popcountll(compare(number)); }, sum_of);
}

/// Appends the position of each set bit, and returns the new end. May write up to group_length positions.
SHEAF_INLINE size_t *list_bits(size_t *to, uint64_t bits, size_t first_position)
{
    // How many bits are set cannot be predicted, and here a wrong guess costs more than a few positions too many.
    size_t *const end = to + __builtin_popcountll(bits);
    do
    {
#pragma GCC unroll 4
        for (size_t step = 0; step < 4; ++step, bits &= bits - 1)
        {
            *to++ = first_position + _tzcnt_u64(bits);
        }
    } while (bits != 0);
    return end;
}
#else
// Without an instruction that moves a mask to a register, comparisons stay vectors until a whole group is done.
template <typename V>
SHEAF_INLINE Vector<uint8_t> at_least(V a, V b)
{
    return bit_cast<Vector<uint8_t>>(a >= b);
}

template <typename Key, typename Compare>
SHEAF_INLINE uint64_t group_bits(const Compare &compare)
{
    using Bytes             = Vector<uint8_t>;
    constexpr Bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

    const auto narrow = [](Bytes low, Bytes high) SHEAF_INLINE_LAMBDA
    { return __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30); };
    const auto quarter = [&](size_t which) SHEAF_INLINE_LAMBDA
    {
        const auto part = [&](size_t number) SHEAF_INLINE_LAMBDA { return compare(which * sizeof(Key) + number); };
        return tree<sizeof(Key)>(part, narrow) & weights;
    };
#if defined(SHEAF_ISA_NEON)
    const Bytes nibbles = tree<4>(quarter, [](Bytes low, Bytes high) { return vpaddq_u8(low, high); });
    return bit_cast<Vector<uint64_t>>(vpaddq_u8(nibbles, nibbles))[0];
#else
    const auto sixteen_bits = [&](size_t which) SHEAF_INLINE_LAMBDA
    {
        constexpr uint64_t add_bytes = 0x0101010101010101;
        const auto         halves    = bit_cast<Vector<uint64_t>>(quarter(which));
        return (halves[0] * add_bytes >> 56U | halves[1] * add_bytes >> 56U << 8U) << (16 * which);
    };
    return tree<4>(sixteen_bits, sum_of);
#endif
}

template <typename Key, typename Compare>
SHEAF_INLINE size_t group_count(const Compare &compare)
{
    const Vector<Key> counts = -tree<group_length / lanes_of<Key>>(
        [&](size_t number) SHEAF_INLINE_LAMBDA { return bit_cast<Vector<Key>>(compare(number)); }, sum_of);
#if defined(SHEAF_ISA_NEON)
    return vaddvq_u8(bit_cast<uint8x16_t>(counts));
#else
    return reduce(counts, sum_of);
#endif
}

SHEAF_INLINE size_t *list_bits(size_t *to, uint64_t bits, size_t first_position)
{
    for (; bits != 0; bits &= bits - 1)
    {
        // Or else GCC works out the end with a population count, which is slow here.
        asm("" : "+r"(bits));
        *to++ = first_position + __builtin_ctzll(bits);
    }
    return to;
}
#endif
}}}} // namespace arm_compute::sheaf::cpu
