/// \file
/// Sorting networks whose wires are whole vectors: each lane sorts a list of its own, with no shuffle and no branch.
#pragma once

#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
template <typename V>
SHEAF_INLINE void order_pair(V &first, V &second)
{
    const V greater = max(first, second);
    second          = min(first, second);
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

/// Replaces the first Count + 1 of `length` vectors with the greatest, in order. Zeros pad them to a multiple of Count.
template <size_t Count, typename V>
[[gnu::noinline]] void keep_greatest(V *words, size_t length)
{
    const auto sort_from = [](V *wires, const V *from) SHEAF_INLINE_LAMBDA
    {
#pragma GCC unroll 16
        for (size_t wire = 0; wire < Count; ++wire)
        {
            wires[wire] = from[wire];
        }
        sort_wires<Count>(wires);
    };
    V best[Count];
    V runner_up{};
    sort_from(best, words);
    for (const V *next = words + Count; next < words + length; next += Count)
    {
        V more[Count];
        sort_from(more, next);
#pragma GCC unroll 16
        for (size_t wire = 0; wire < Count; ++wire)
        {
            order_pair(best[wire], more[Count - 1 - wire]);
        }
        runner_up = max(runner_up, tree<Count>([&](size_t wire) { return more[wire]; }, greater_of));
        sort_bitonic<Count>(best);
    }
#pragma GCC unroll 16
    for (size_t wire = 0; wire < Count; ++wire)
    {
        words[wire] = best[wire];
    }
    words[Count] = runner_up;
}
}}}} // namespace arm_compute::sheaf::cpu
