/// \file
/// Squares of 16 bytes a side, transposed in registers by rounds of interleaving. A wider vector holds several squares,
/// one below the other, so no shuffle crosses a 16-byte boundary.
#pragma once

#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
template <typename T>
constexpr size_t side = 16 / sizeof(T);

template <typename T, size_t Half, typename V, size_t... Lane>
SHEAF_INLINE V interleave(V a, V b, std::index_sequence<Lane...> /*numbers*/)
{
    return __builtin_shufflevector(
        a, b, (Lane / side<T> * side<T> + Half * side<T> / 2 + Lane % side<T> / 2 + Lane % 2 * sizeof...(Lane))...);
}

/// 16 bytes from each of as many places as fill the vector.
template <typename V>
SHEAF_INLINE V load_stacked(const uint8_t *from, [[maybe_unused]] size_t step)
{
#if defined(SHEAF_ISA_AVX512)
    if constexpr (sizeof(V) == 64)
    {
        __m512i stack = _mm512_castsi128_si512(load<__m128i>(from));
        stack         = _mm512_mask_broadcast_i32x4(stack, 0x00F0, load<__m128i>(from + step));
        stack         = _mm512_mask_broadcast_i32x4(stack, 0x0F00, load<__m128i>(from + 2 * step));
        return bit_cast<V>(_mm512_mask_broadcast_i32x4(stack, 0xF000, load<__m128i>(from + 3 * step)));
    }
#endif
#if defined(SHEAF_ISA_AVX512) || defined(SHEAF_ISA_AVX2)
    if constexpr (sizeof(V) == 32)
    {
        return bit_cast<V>(_mm256_set_m128i(load<__m128i>(from + step), load<__m128i>(from)));
    }
#endif
    return load<V>(from);
}

template <typename V>
SHEAF_INLINE void load_squares(V *lines, const uint8_t *from, size_t step)
{
    constexpr size_t count = side<LaneOf<V>>;
#pragma GCC unroll 16
    for (size_t line = 0; line < count; ++line)
    {
        lines[line] = load_stacked<V>(from + line * step, count * step);
    }
}

template <typename V>
SHEAF_INLINE void transpose_in_place(V *lines)
{
    using T                = LaneOf<V>;
    constexpr size_t count = side<T>;
    constexpr auto   lanes = std::make_index_sequence<sizeof(V) / sizeof(T)>();
#pragma GCC unroll 4
    for (size_t round = 1; round < count; round *= 2)
    {
        V mixed[count];
#pragma GCC unroll 8
        for (size_t line = 0; line < count / 2; ++line)
        {
            mixed[2 * line]     = interleave<T, 0>(lines[line], lines[line + count / 2], lanes);
            mixed[2 * line + 1] = interleave<T, 1>(lines[line], lines[line + count / 2], lanes);
        }
#pragma GCC unroll 16
        for (size_t line = 0; line < count; ++line)
        {
            lines[line] = mixed[line];
        }
    }
}
}}}} // namespace arm_compute::sheaf::cpu
