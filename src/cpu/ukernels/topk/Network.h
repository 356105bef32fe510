/// \file
/// Sorting networks whose wires are whole vectors: each lane sorts a list of its own, with no shuffle and no branch.
#pragma once

#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
template <typename V>
SHEAF_INLINE void order_pair(V &first, V &second)
{
    const V greater = extreme<true>(first, second);
    second          = extreme<false>(first, second);
    first           = greater;
}

/// Batcher's odd-even merge of the two sorted halves of wires 0, Step, 2 * Step and so on, below Count.
template <size_t Count, size_t Step, typename V>
SHEAF_INLINE void merge_halves(V *wires)
{
    if constexpr (2 * Step == Count)
    {
        order_pair(wires[0], wires[Step]);
    }
    else
    {
        merge_halves<Count, 2 * Step>(wires);
        merge_halves<Count, 2 * Step>(wires + Step);
#pragma GCC unroll 16
        for (size_t wire = Step; wire < Count - Step; wire += 2 * Step)
        {
            order_pair(wires[wire], wires[wire + Step]);
        }
    }
}

/// Greatest first.
template <size_t Count, typename V>
SHEAF_INLINE void sort_wires(V *wires)
{
    if constexpr (Count > 1)
    {
        sort_wires<Count / 2>(wires);
        sort_wires<Count / 2>(wires + Count / 2);
        merge_halves<Count, 1>(wires);
    }
}

/// Sorts wires that fall and then rise.
template <size_t Count, typename V>
SHEAF_INLINE void sort_bitonic(V *wires)
{
    if constexpr (Count > 1)
    {
#pragma GCC unroll 16
        for (size_t wire = 0; wire < Count / 2; ++wire)
        {
            order_pair(wires[wire], wires[wire + Count / 2]);
        }
        sort_bitonic<Count / 2>(wires);
        sort_bitonic<Count / 2>(wires + Count / 2);
    }
}

/// The greatest Count words that each lane has seen, in order, and then the greatest of the rest.
template <size_t Count, typename V>
struct Leaders
{
    V words[Count + 1];

    [[gnu::always_inline]] void start(const V *first, V least)
    {
        copy_sorted(words, first);
        words[Count] = least;
    }

    [[gnu::always_inline]] void add(const V *next)
    {
        V more[Count];
        copy_sorted(more, next);
#pragma GCC unroll 16
        for (size_t wire = 0; wire < Count; ++wire)
        {
            order_pair(words[wire], more[Count - 1 - wire]);
        }
        const auto loser = [&](size_t wire) SHEAF_INLINE_LAMBDA { return more[wire]; };
        words[Count]     = extreme<true>(words[Count], tree<Count>(loser, extreme<true, V>));
        sort_bitonic<Count>(words);
    }

    [[gnu::always_inline]] void store_to(void *to) const
    {
#pragma GCC unroll 32
        for (size_t wire = 0; wire <= Count; ++wire)
        {
            store(static_cast<V *>(to) + wire, words[wire]);
        }
    }

private:
    SHEAF_INLINE void copy_sorted(V *to, const V *from)
    {
#pragma GCC unroll 16
        for (size_t wire = 0; wire < Count; ++wire)
        {
            to[wire] = from[wire];
        }
        sort_wires<Count>(to);
    }
};

/// Words carry an inverted position in these bits, so a plain maximum moves the position along and breaks ties.
template <typename Words>
SHEAF_INLINE Words position_mask(size_t length)
{
    return splat<Words>(~uint32_t{0} >> __builtin_clz((length - 1) | 1U));
}

template <typename Words>
SHEAF_INLINE void store_widened(size_t *to, Words words)
{
    // GCC 12 converts its own vector types through memory.
    if constexpr (sizeof(LaneOf<Words>) == 4)
    {
#if defined(SHEAF_ISA_AVX512)
        store(to, _mm512_cvtepu32_epi64(_mm512_castsi512_si256(bit_cast<__m512i>(words))));
        return store(to + 8, _mm512_cvtepu32_epi64(_mm512_extracti64x4_epi64(bit_cast<__m512i>(words), 1)));
#elif defined(SHEAF_ISA_AVX2)
        store(to, _mm256_cvtepu32_epi64(_mm256_castsi256_si128(bit_cast<__m256i>(words))));
        return store(to + 4, _mm256_cvtepu32_epi64(_mm256_extracti128_si256(bit_cast<__m256i>(words), 1)));
#elif defined(SHEAF_ISA_NEON)
        store(to, vmovl_u32(vget_low_u32(words)));
        return store(to + 2, vmovl_high_u32(words));
#endif
    }
    const auto wide = __builtin_convertvector(words, Vector<size_t, lanes_of<LaneOf<Words>>>);
    std::memcpy(to, &wide, sizeof(wide));
}

/// One bit for each lane of a comparison that holds.
template <typename Mask>
SHEAF_INLINE uint32_t lanes_where(Mask holds)
{
    uint32_t bits = 0;
    for (size_t lane = any_bit(holds) ? lanes_of<LaneOf<Mask>> : 0; lane > 0; --lane)
    {
        bits = bits << 1U | (holds[lane - 1] & 1U);
    }
    return bits;
}

/// Writes the positions in the first k of k + 1 leaders. Returns zero in each lane in which two neighbours agree in all
/// the `telling` bits.
template <typename Words>
SHEAF_INLINE Words write_positions(size_t *positions, const Words *leaders, size_t k, Words mask, Words telling)
{
    Words closest = telling;
    Words word    = leaders[0];
#pragma GCC unroll 2
    for (size_t place = 0; place < k; ++place)
    {
        store_widened(positions + place * tile_width, ~word & mask);
        const Words next = leaders[place + 1];
        closest          = min(closest, (word ^ next) & telling);
        word             = next;
    }
    return closest;
}
}}}} // namespace arm_compute::sheaf::cpu
