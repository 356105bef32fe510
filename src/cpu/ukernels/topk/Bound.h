/// \file
/// Finds a key that about k of a list reach, by bisection. Each step is a vector count, so unlike quickselect it moves
/// nothing, and no order of the list can make it take more steps than a key has bits.
#pragma once

#include "src/cpu/ukernels/topk/Orders.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// Stops a bisection early: a few more candidates cost less than more steps.
constexpr size_t close_to(size_t k)
{
    return k + k / 8;
}

/// Whole groups of what an order compares.
template <typename Order>
class Groups
{
public:
    using Key   = typename Order::Key;
    using Lanes = typename Order::Lanes;

    Groups(const Order &order, const uint8_t *first, size_t count)
        : _order(order), _begin(first), _end(first + count * group_length * sizeof(Key))
    {}

    [[gnu::always_inline]] size_t count_above(Key key) const
    {
        return key == Key(~Key{0}) ? 0 : count_reaching(key + 1);
    }

    /// Returns a threshold t with count(key >= t) >= k. That count is at most close_to(k), unless keys tie at t.
    /// Needs count(key >= low) >= k, and every key <= high.
    [[gnu::noinline]] Key bound(size_t k, Key low, Key high) const
    {
        for (size_t step = 0; low < high; ++step)
        {
            // A row that is mostly zeros or masked out would otherwise take every step.
            const Key    middle = step == usual_steps ? low + 1 : high - (high - low) / 2;
            const size_t count  = count_reaching(middle);
            if (count - k <= close_to(k) - k)
            {
                return middle;
            }
            // Masks, because a branch here would be a coin toss.
            const Key too_high = -Key{count < k};
            high ^= (high ^ (middle - 1)) & too_high;
            low ^= (low ^ middle) & ~too_high;
        }
        return low;
    }

private:
    static constexpr size_t usual_steps = 6;
    static constexpr size_t vectors     = group_length / lanes_of<Key>;

    [[gnu::always_inline]] size_t count_reaching(Key key) const
    {
        const Lanes    needed = _order.lanes_at(key);
        size_t         count  = 0;
        const uint8_t *at     = _begin;
        do
        {
            const auto reaches = [&](size_t number) SHEAF_INLINE_LAMBDA
            { return Order::reaches(load<Lanes>(at + number * vector_bytes), needed); };
            count += group_count<Key>(reaches);
            at += vectors * vector_bytes;
        } while (at != _end);
        return count;
    }

    Order          _order;
    const uint8_t *_begin;
    const uint8_t *_end;
};
}}}} // namespace arm_compute::sheaf::cpu
