/// \file
/// What the kernels that look for positions share.
#pragma once

#include "src/cpu/ukernels/topk/Orders.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// One bit for each element of a group that is at least as good as `needed`.
template <typename Order>
SHEAF_INLINE uint64_t reaching(const Order &order, const uint8_t *group, typename Order::Lanes needed)
{
    return group_bits<typename Order::Key>(
        [&](size_t number) SHEAF_INLINE_LAMBDA
        { return Order::reaches(order.lanes_from(group + number * vector_bytes), needed); });
}

/// Fills in the keys of candidates `first` to `count`.
template <typename Exact>
[[gnu::noinline]] void look_up_keys(const Exact exact, const Candidates list, size_t first, size_t count,
                                    const uint8_t *row)
{
    using Key = typename Exact::Key;
    // A few harmless positions past the end let the loop do four at a time.
    const size_t *positions = list.positions + first;
    std::memset(list.positions + count, 0, 4 * sizeof(size_t));
    uint8_t *const end = list.keys + count * sizeof(Key);
    for (uint8_t *at = list.keys + first * sizeof(Key); at < end; at += 4 * sizeof(Key), positions += 4)
    {
        const size_t four[] = {positions[0], positions[1], positions[2], positions[3]};
#pragma GCC unroll 4
        for (size_t number = 0; number < 4; ++number)
        {
            store(at + number * sizeof(Key), load<Key>(row + four[number] * sizeof(Key)));
        }
    }
    for (uint8_t *at = list.keys + first * sizeof(Key); at < end; at += vector_bytes)
    {
        store(at, exact.lanes_from(at));
    }
}
}}}} // namespace arm_compute::sheaf::cpu
