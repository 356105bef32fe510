/// \file
/// Finds a key that about k of a list reach, by bisection. Each step is a vector count, so unlike quickselect it moves
/// nothing, and no order of the list can make it take more steps than a key has bits.
#pragma once

#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// Whole groups of keys. Zeros may pad the last.
template <typename Key>
class KeyGroups
{
public:
    KeyGroups(const uint8_t *keys, size_t groups) : _begin(keys), _end(keys + groups * group_bytes) {}

    size_t count_above(Key key) const { return key == Key(~Key{0}) ? 0 : count_reaching(key + 1); }

    /// A key that at least k reach, and either at most `most` reach or fewer than k exceed. At least k reach `low`.
    [[gnu::noinline]] Key bound(size_t k, size_t most, Key low) const
    {
        Key high = greatest();
        if (k == 1)
        {
            return high;
        }
        // Rows that are mostly zeros or masked out would otherwise take every step.
        if (count_above(low) < k)
        {
            return low;
        }
        while (low < high)
        {
            const Key    middle = high - (high - low) / 2;
            const size_t count  = count_reaching(middle);
            if (count - k <= most - k)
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
    static constexpr size_t group_bytes = group_length * sizeof(Key);
    static constexpr size_t vectors     = group_bytes / vector_bytes;

    Key greatest() const
    {
        Vector<Key> best{};
        for (const uint8_t *at = _begin; at != _end; at += group_bytes)
        {
            const auto group = load_vectors<Key, vectors>(at);
            best             = max(best, tree<vectors>([&](size_t number) { return group.at[number]; }, greater_of));
        }
        return greatest_lane(best);
    }

    [[gnu::always_inline]] size_t count_reaching(Key key) const
    {
        const auto     bound = splat<Vector<Key>>(key);
        size_t         count = 0;
        const uint8_t *at    = _begin;
        do
        {
            const auto group = load_vectors<Key, vectors>(at);
#if defined(SHEAF_ISA_AVX512) || defined(SHEAF_ISA_AVX2)
            count += tree<vectors>([&](size_t number) SHEAF_INLINE_LAMBDA
                                   { return __builtin_popcountll(lane_bits(group.at[number], bound)); }, sum_of);
#else
            const auto reaches = [&](size_t number) SHEAF_INLINE_LAMBDA
            { return bit_cast<Vector<Key>>(group.at[number] >= bound); };
            const Vector<Key> counts = -tree<vectors>(reaches, sum_of);
#if defined(SHEAF_ISA_NEON)
            count += vaddvq_u8(bit_cast<uint8x16_t>(counts));
#else
            count += reduce(counts, sum_of);
#endif
#endif
            at += group_bytes;
        } while (at != _end);
        return count;
    }

    const uint8_t *_begin;
    const uint8_t *_end;
};
}}}} // namespace arm_compute::sheaf::cpu
