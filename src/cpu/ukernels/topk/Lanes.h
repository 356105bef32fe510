/// \file
/// Operations across the lanes of a vector, and across the vectors of a group.
#pragma once

#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/topk/Specs.h"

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

template <size_t Distance, typename V, size_t... Lane>
SHEAF_INLINE V swap_lanes(V lanes, std::index_sequence<Lane...> /*numbers*/)
{
    return __builtin_shufflevector(lanes, lanes, (Lane ^ Distance)...);
}

/// Leaves in each lane the combination of all whose numbers equal its own modulo `Places`.
template <size_t Places, typename V, typename Combine, size_t Distance = lanes_of<LaneOf<V>> / 2>
SHEAF_INLINE V fold_lanes(V lanes, const Combine &combine)
{
    if constexpr (Distance < Places)
        return lanes;
    else
        return fold_lanes<Places, V, Combine, Distance / 2>(
            combine(lanes, swap_lanes<Distance>(lanes, std::make_index_sequence<lanes_of<LaneOf<V>>>())), combine);
}

template <typename V, typename Combine>
SHEAF_INLINE LaneOf<V> reduce(V lanes, const Combine &combine)
{
    return fold_lanes<1>(lanes, combine)[0];
}

constexpr auto sum_of = [](auto a, auto b) SHEAF_INLINE_LAMBDA { return a + b; };

/// The maximum or the minimum, in one instruction. What becomes of a NaN depends on the instruction set.
template <bool Greatest, typename V>
SHEAF_INLINE V extreme(V a, V b)
{
#if defined(SHEAF_ISA_NEON)
    if constexpr (std::is_same_v<LaneOf<V>, float>)
        return Greatest ? vmaxq_f32(a, b) : vminq_f32(a, b);
    if constexpr (std::is_same_v<LaneOf<V>, double>)
        return Greatest ? vmaxq_f64(a, b) : vminq_f64(a, b);
#endif
    return Greatest ? max(a, b) : min(a, b);
}

template <bool Greatest, typename V>
SHEAF_INLINE LaneOf<V> extreme_lane(V lanes)
{
#if defined(SHEAF_ISA_NEON)
    if constexpr (std::is_same_v<LaneOf<V>, uint8_t>)
        return Greatest ? vmaxvq_u8(lanes) : vminvq_u8(lanes);
    if constexpr (std::is_same_v<LaneOf<V>, uint16_t>)
        return Greatest ? vmaxvq_u16(lanes) : vminvq_u16(lanes);
    if constexpr (std::is_same_v<LaneOf<V>, uint32_t>)
        return Greatest ? vmaxvq_u32(lanes) : vminvq_u32(lanes);
    if constexpr (std::is_same_v<LaneOf<V>, float>)
        return Greatest ? vmaxvq_f32(lanes) : vminvq_f32(lanes);
#endif
    return reduce(lanes, [](V a, V b) SHEAF_INLINE_LAMBDA { return extreme<Greatest>(a, b); });
}

/// A vector of words from as many elements. GCC 12 widens its own vector types in halves, or lane by lane.
template <typename Key, typename Word>
SHEAF_INLINE Vector<Word> load_widened(const uint8_t *from)
{
    using Words = Vector<Word>;
#if defined(SHEAF_ISA_AVX512)
    if constexpr (sizeof(Key) == 1)
        return bit_cast<Words>(_mm512_cvtepu8_epi32(load<__m128i>(from)));
    if constexpr (sizeof(Key) == 2)
        return bit_cast<Words>(_mm512_cvtepu16_epi32(load<__m256i>(from)));
#elif defined(SHEAF_ISA_AVX2)
    if constexpr (sizeof(Key) == 1)
        return bit_cast<Words>(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(load<int64_t>(from))));
    if constexpr (sizeof(Key) == 2)
        return bit_cast<Words>(_mm256_cvtepu16_epi32(load<__m128i>(from)));
#elif defined(SHEAF_ISA_NEON)
    if constexpr (sizeof(Key) == 1)
        return vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(load<uint32_t>(from)))));
    if constexpr (sizeof(Key) == 2)
        return vmovl_u16(load<uint16x4_t>(from));
#endif
    return __builtin_convertvector(load<Vector<Key, lanes_of<Word>>>(from), Words);
}

template <typename V, size_t... Lane>
SHEAF_INLINE V lane_numbers(std::index_sequence<Lane...> /*numbers*/)
{
    return V{Lane...};
}

/// 0, 1, 2 and so on.
template <typename V>
SHEAF_INLINE V lane_numbers()
{
    return lane_numbers<V>(std::make_index_sequence<lanes_of<LaneOf<V>>>());
}

/// Asks for cache lines. Arm's cores are left to their own prefetchers: small ones pay for each instruction.
template <size_t Count>
SHEAF_INLINE void prefetch_lines(const uint8_t *first)
{
#pragma GCC unroll 8
    for (size_t line = 0; line < Count; ++line)
    {
        if constexpr (this_isa != Isa::neon)
        {
            __builtin_prefetch(first + line * cache_line);
        }
    }
}
}}}} // namespace arm_compute::sheaf::cpu
