/// \file
/// Operations across the lanes of a vector, and across the vectors of a group.
#pragma once

#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/topk/Jobs.h"

#include <type_traits>
#include <utility>

/// For lambdas whose arguments must stay in registers.
#define SHEAF_INLINE_LAMBDA __attribute__((always_inline))

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
template <typename V>
using LaneOf = std::remove_reference_t<decltype(V{}[0])>;

template <typename T>
constexpr size_t lanes_of = vector_bytes / sizeof(T);

template <typename V>
SHEAF_INLINE V splat(LaneOf<V> value)
{
    return value - V{};
}

/// Combines leaf(First) to leaf(First + Count - 1) as a balanced tree, which keeps dependency chains short.
template <size_t Count, size_t First = 0, typename Leaf, typename Combine>
SHEAF_INLINE auto tree(const Leaf &leaf, const Combine &combine)
{
    if constexpr (Count == 1)
    {
        return leaf(First);
    }
    else
    {
        const auto left = tree<Count / 2, First>(leaf, combine);
        return combine(left, tree<Count / 2, First + Count / 2>(leaf, combine));
    }
}

/// Adjacent vectors, held in registers.
template <typename T, size_t Count>
struct Vectors
{
    Vector<T> at[Count];
};

template <typename T, size_t Count>
SHEAF_INLINE Vectors<T, Count> load_vectors(const uint8_t *from)
{
    Vectors<T, Count> loaded;
#if defined(SHEAF_ISA_NEON)
    static_assert(Count % 4 == 0);
#pragma GCC unroll 8
    for (size_t first = 0; first < Count; first += 4)
    {
        const uint8x16x4_t four = vld1q_u8_x4(from + first * vector_bytes);
#pragma GCC unroll 4
        for (size_t number = 0; number < 4; ++number)
        {
            loaded.at[first + number] = bit_cast<Vector<T>>(four.val[number]);
        }
    }
#else
#pragma GCC unroll 32
    for (size_t number = 0; number < Count; ++number)
    {
        loaded.at[number] = load<Vector<T>>(from + number * vector_bytes);
    }
#endif
    return loaded;
}

template <size_t Distance, typename V, size_t... Lane>
SHEAF_INLINE V swap_lanes(V lanes, std::index_sequence<Lane...> /*numbers*/)
{
    return __builtin_shufflevector(lanes, lanes, (Lane ^ Distance)...);
}

template <typename V, typename Combine, size_t Distance = lanes_of<LaneOf<V>> / 2>
SHEAF_INLINE LaneOf<V> reduce(V lanes, const Combine &combine)
{
    lanes = combine(lanes, swap_lanes<Distance>(lanes, std::make_index_sequence<lanes_of<LaneOf<V>>>()));
    if constexpr (Distance == 1)
    {
        return lanes[0];
    }
    else
    {
        return reduce<V, Combine, Distance / 2>(lanes, combine);
    }
}

constexpr auto greater_of = [](auto a, auto b) SHEAF_INLINE_LAMBDA { return max(a, b); };
constexpr auto lesser_of  = [](auto a, auto b) SHEAF_INLINE_LAMBDA { return min(a, b); };
constexpr auto sum_of     = [](auto a, auto b) SHEAF_INLINE_LAMBDA { return a + b; };

template <typename V>
SHEAF_INLINE LaneOf<V> greatest_lane(V lanes)
{
#if defined(SHEAF_ISA_NEON)
    if constexpr (std::is_same_v<LaneOf<V>, uint8_t>)
        return vmaxvq_u8(lanes);
    if constexpr (std::is_same_v<LaneOf<V>, uint16_t>)
        return vmaxvq_u16(lanes);
    if constexpr (std::is_same_v<LaneOf<V>, uint32_t>)
        return vmaxvq_u32(lanes);
#endif
    return reduce(lanes, greater_of);
}

#if defined(SHEAF_ISA_AVX512) || defined(SHEAF_ISA_AVX2)
/// One bit for each lane in which a >= b.
template <typename V>
SHEAF_INLINE uint64_t lane_bits(V a, V b)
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

/// One bit for each element of a group in which a >= b, where a and b give the group's vectors by number.
template <typename A, typename B>
SHEAF_INLINE uint64_t group_bits(const A &a, const B &b)
{
    constexpr size_t lanes = lanes_of<LaneOf<decltype(a(0))>>;
    return tree<group_length / lanes>([&](size_t number) SHEAF_INLINE_LAMBDA
                                      { return lane_bits(a(number), b(number)) << (number * lanes); },
                                      [](uint64_t low, uint64_t high) SHEAF_INLINE_LAMBDA { return low | high; });
}
#else
template <typename A, typename B>
SHEAF_INLINE uint64_t group_bits(const A &a, const B &b)
{
    using Bytes              = Vector<uint8_t>;
    constexpr size_t size    = sizeof(LaneOf<decltype(a(0))>);
    constexpr Bytes  weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

    const auto narrow = [](Bytes low, Bytes high) SHEAF_INLINE_LAMBDA
    { return __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30); };
    const auto quarter = [&](size_t which) SHEAF_INLINE_LAMBDA
    {
        const auto compare = [&](size_t number) SHEAF_INLINE_LAMBDA
        { return bit_cast<Bytes>(a(which * size + number) >= b(which * size + number)); };
        return tree<size>(compare, narrow) & weights;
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
#endif
}}}} // namespace arm_compute::sheaf::cpu
