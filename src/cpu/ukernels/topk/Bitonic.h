/// \file
/// A bitonic sort of one list that is spread over vectors. The list runs down the first lane of all the vectors, then
/// down the second, and so on. Most stages then compare whole vectors, and only a few need a shuffle.
#pragma once

#include "src/cpu/ukernels/topk/Network.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// Takes the lanes whose number has `Bit` from `set`, and the others from `clear`.
template <size_t Bit, typename V, size_t... Lane>
SHEAF_INLINE V blend_lanes(V clear, V set, std::index_sequence<Lane...> /*numbers*/)
{
    return __builtin_shufflevector(clear, set, ((Lane & Bit) == 0 ? Lane : Lane + sizeof...(Lane))...);
}

/// Orders each lane of `first` with the lane of `second` whose number differs in the bits of `Distance`.
template <size_t Distance, size_t TopBit, typename V>
SHEAF_INLINE void order_across(V &first, V &second)
{
    constexpr auto lanes   = std::make_index_sequence<lanes_of<LaneOf<V>>>();
    V              greater = first;
    V              lesser  = swap_lanes<Distance>(second, lanes);
    order_pair(greater, lesser);
    second = swap_lanes<Distance>(blend_lanes<TopBit>(lesser, greater, lanes), lanes);
    first  = blend_lanes<TopBit>(greater, lesser, lanes);
}

template <size_t Distance, typename V>
SHEAF_INLINE void sort_bitonic_lanes(V &words)
{
    if constexpr (Distance > 0)
    {
        V same = words;
        order_across<Distance, Distance>(words, same);
        sort_bitonic_lanes<Distance / 2>(words);
    }
}

/// Applies `network` to each set of `Count` vectors that lie `step` apart. It is a lambda, since at -Og GCC
/// refuses a pointer to a function that must be inlined.
template <size_t Count, typename V, typename Network>
SHEAF_INLINE void for_each_set(V *words, size_t vectors, size_t step, const Network &network)
{
    for (V *const end = words + vectors; words != end; words += (Count - 1) * step)
    {
        for (V *const stop = words + step; words != stop; ++words)
        {
            V wires[Count];
#pragma GCC unroll 8
            for (size_t wire = 0; wire < Count; ++wire)
            {
                wires[wire] = words[wire * step];
            }
            network(wires);
#pragma GCC unroll 8
            for (size_t wire = 0; wire < Count; ++wire)
            {
                words[wire * step] = wires[wire];
            }
        }
    }
}

/// Sorts the bitonic runs of `run` vectors in each lane, up to three stages for each pass over memory.
template <typename V>
[[gnu::noinline]] void sort_bitonic_runs(V *words, size_t vectors, size_t run)
{
    for (; run >= 8; run /= 8)
    {
        for_each_set<8>(words, vectors, run / 8, [](V *wires) SHEAF_INLINE_LAMBDA { sort_bitonic<8>(wires); });
    }
    if (run == 4)
    {
        for_each_set<4>(words, vectors, 1, [](V *wires) SHEAF_INLINE_LAMBDA { sort_bitonic<4>(wires); });
    }
    else if (run == 2)
    {
        for_each_set<2>(words, vectors, 1, [](V *wires) SHEAF_INLINE_LAMBDA { sort_bitonic<2>(wires); });
    }
}

/// Merges sorted lanes, two, four and more at a time, until all are one list. `Known` is the number of vectors if they
/// fit in registers, and otherwise 0.
template <size_t Known, size_t Span = 2, typename V>
SHEAF_INLINE void merge_lanes(V *words, size_t vectors)
{
    if constexpr (Span <= lanes_of<LaneOf<V>>)
    {
#pragma GCC unroll 4
        for (size_t number = 0, pairs = vectors / 2; number < pairs; ++number)
        {
            V first  = words[number];
            V second = words[vectors - 1 - number];
            order_across<Span - 1, Span / 2>(first, second);
            sort_bitonic_lanes<Span / 4>(first);
            sort_bitonic_lanes<Span / 4>(second);
            words[number]               = first;
            words[vectors - 1 - number] = second;
        }
        if constexpr (Known != 0)
        {
            sort_bitonic<Known>(words);
        }
        else
        {
            sort_bitonic_runs(words, vectors, vectors);
        }
        merge_lanes<Known, 2 * Span>(words, vectors);
    }
}

template <size_t Count, typename V>
SHEAF_INLINE void sort_in_registers(V *words)
{
    for_each_set<Count>(words, Count, 1,
                        [](V *wires) SHEAF_INLINE_LAMBDA
                        {
                            sort_wires<Count>(wires);
                            merge_lanes<Count>(wires, Count);
                        });
}

/// Greatest first. `vectors` is a power of two, and at least 2.
template <typename V>
[[gnu::noinline]] void sort_words(V *words, size_t vectors)
{
    switch (vectors)
    {
    case 2: return sort_in_registers<2>(words);
    case 4: return sort_in_registers<4>(words);
    case 8: return sort_in_registers<8>(words);
    default: break;
    }
    for_each_set<8>(words, vectors, 1, [](V *wires) SHEAF_INLINE_LAMBDA { sort_wires<8>(wires); });
    for (size_t run = 16; run <= vectors; run *= 2)
    {
        for (V *first = words; first != words + vectors; first += run)
        {
#pragma GCC unroll 4
            for (size_t number = 0, pairs = run / 8 * 4; number < pairs; ++number)
            {
                order_pair(first[number], first[run - 1 - number]);
            }
        }
        sort_bitonic_runs(words, vectors, run / 2);
    }
    merge_lanes<0>(words, vectors / 8 * 8);
}
}}}} // namespace arm_compute::sheaf::cpu
