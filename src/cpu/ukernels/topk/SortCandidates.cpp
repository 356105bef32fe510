// A candidate becomes a 32-bit word: its key, less the lowest key, above its inverted number. A sorting network then
// settles keys and ties at once, with no branch to guess. If the keys' range is too wide for a word, their lowest bits
// are dropped, and an insertion sort mends the little that this leaves out of order.
//
// A list that is too long, or needs too much mending, is first split by the top byte of that range. Each split takes a
// byte off the range, so no input makes more levels than a key has bytes.
#include "src/cpu/ukernels/topk/Bitonic.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Words = Vector<uint32_t>;

constexpr size_t lanes      = lanes_of<uint32_t>;
constexpr size_t most_words = 4096;

/// `value` is not 0.
SHEAF_INLINE size_t bit_width(uint64_t value)
{
    return 64 - __builtin_clzll(value);
}

template <typename Key>
struct Range
{
    Key    lowest;
    size_t bits; ///< Of the distance from the lowest key to the highest.
};

template <typename Key>
SHEAF_INLINE Range<Key> range_of(const uint8_t *keys, size_t count)
{
    using Keys           = Vector<Key>;
    const size_t whole   = count / lanes_of<Key> * vector_bytes;
    const auto   in_tail = lane_numbers<Keys>() < static_cast<Key>(count % lanes_of<Key>);
    Keys         lowest  = load<Keys>(keys + whole) | ~bit_cast<Keys>(in_tail);
    Keys         highest = load<Keys>(keys + whole) & bit_cast<Keys>(in_tail);
    for (const uint8_t *const end = keys + whole; keys != end; keys += vector_bytes)
    {
        lowest  = min(lowest, load<Keys>(keys));
        highest = max(highest, load<Keys>(keys));
    }
    const Key low  = extreme_lane<false>(lowest);
    const Key high = extreme_lane<true>(highest);
    return {low, low == high ? 0 : bit_width(high - low)};
}

template <typename Key>
SHEAF_INLINE Words distances(const uint8_t *keys, Key lowest, size_t dropped_bits)
{
    if constexpr (sizeof(Key) == 8)
    {
        Vector<Key, lanes> wide;
        std::memcpy(&wide, keys, sizeof(wide));
        return __builtin_convertvector((wide - lowest) >> dropped_bits, Words);
    }
    else
    {
        return (load_widened<Key, uint32_t>(keys) - lowest) >> splat<Words>(dropped_bits);
    }
}

/// Sorts candidates' numbers that are nearly in order. Gives up if they are not.
template <typename Key>
SHEAF_INLINE bool mend(size_t *numbers, size_t count, const uint8_t *keys)
{
    const auto key_at     = [&](size_t place) { return load<Key>(keys + numbers[place] * sizeof(Key)); };
    size_t     moves_left = 2 * count + 256;
    Key        previous   = key_at(0);
    for (size_t next = 1; next < count; ++next)
    {
        const Key key = key_at(next);
        if (__builtin_expect(key <= previous, 1))
        {
            previous = key;
            continue;
        }
        const size_t number = numbers[next];
        size_t       place  = next;
        for (; place > 0 && key_at(place - 1) < key; --place)
        {
            if (--moves_left == 0)
            {
                return false;
            }
            numbers[place] = numbers[place - 1];
        }
        numbers[place] = number;
    }
    return true;
}

template <typename Key>
[[gnu::noinline]] bool sort_as_words(size_t *sorted, const Candidates list, size_t count, size_t k, Range<Key> range)
{
    const size_t   number_bits  = bit_width((count - 1) | lanes);
    const size_t   dropped_bits = max(range.bits + number_bits, size_t{32}) - 32;
    const size_t   vectors      = (size_t{1} << number_bits) / lanes;
    const uint32_t mask         = vectors * lanes - 1;

    Words  words[most_words / lanes];
    Words  inverted = mask - lane_numbers<Words>();
    size_t filled   = 0;
    for (; filled * lanes < count; ++filled, inverted -= uint32_t{lanes})
    {
        words[filled] = distances(list.keys + filled * lanes * sizeof(Key), range.lowest, dropped_bits)
                            << splat<Words>(number_bits) |
                        inverted;
    }
    words[filled - 1] &= bit_cast<Words>(lane_numbers<Words>() <= static_cast<uint32_t>((count - 1) % lanes));
    for (; filled < vectors; ++filled, inverted -= uint32_t{lanes})
    {
        words[filled] = inverted;
    }
    sort_words(words, vectors);

    const auto read_out = [&](size_t wanted, const auto &entry) SHEAF_INLINE_LAMBDA
    {
        const auto  number_at = [&](const uint8_t *at) { return ~load<uint32_t>(at) & mask; };
        const auto *column    = reinterpret_cast<const uint8_t *>(words);
        for (size_t *to = sorted, *const end = sorted + wanted; to != end; column += sizeof(uint32_t))
        {
            const uint8_t *at   = column;
            size_t *const  stop = min(to + vectors, end);
            for (size_t pairs = (stop - to) / 2; pairs != 0; --pairs, to += 2, at += 2 * vector_bytes)
            {
                const size_t first = entry(number_at(at));
                to[1]              = entry(number_at(at + vector_bytes));
                to[0]              = first;
            }
            if (to != stop)
            {
                *to++ = entry(number_at(at));
            }
        }
    };
    if (dropped_bits == 0)
    {
        read_out(k, [&](size_t number) { return list.positions[number]; });
        return true;
    }
    read_out(count, [](size_t number) { return number; });
    if (!mend<Key>(sorted, count, list.keys))
    {
        return false;
    }
    for (size_t place = 0; place < k; ++place)
    {
        sorted[place] = list.positions[sorted[place]];
    }
    return true;
}

template <typename Key>
void sort_candidates(const Candidates &sorted, const Candidates &list, size_t count, size_t k);

template <typename Key>
[[gnu::noinline]] void split_and_sort(const Candidates to, const Candidates from, size_t count, size_t k,
                                      Range<Key> range)
{
    constexpr size_t buckets        = 256;
    constexpr size_t sorted_at_once = 256;

    const size_t shift     = max(range.bits, size_t{8}) - 8;
    const auto   key_at    = [&](size_t number) { return load<Key>(from.keys + number * sizeof(Key)); };
    const auto   bucket_of = [&](Key key) { return buckets - 1 - (static_cast<Key>(key - range.lowest) >> shift); };

    size_t ends[buckets + 1] = {};
    for (size_t number = 0; number < count; ++number)
    {
        ++ends[bucket_of(key_at(number)) + 1];
    }
    for (size_t bucket = 1; bucket < buckets; ++bucket)
    {
        ends[bucket] += ends[bucket - 1];
    }
    for (size_t number = 0; number < count; ++number)
    {
        const Key    key   = key_at(number);
        const size_t place = ends[bucket_of(key)]++;
        store(to.keys + place * sizeof(Key), key);
        to.positions[place] = from.positions[number];
    }
    if (shift == 0)
    {
        return;
    }
    // Small buckets are sorted together, unless that is what has just failed.
    const size_t together = count > most_words ? sorted_at_once : 0;
    for (size_t bucket = 0, first = 0; first < k; first = ends[bucket++])
    {
        while (bucket + 1 < buckets && ends[bucket + 1] - first <= together)
        {
            ++bucket;
        }
        if (ends[bucket] > first)
        {
            const auto part = [&](const Candidates &whole)
            { return Candidates{whole.keys + first * sizeof(Key), whole.positions + first}; };
            sort_candidates<Key>(part(from), part(to), ends[bucket] - first, min(ends[bucket], k) - first);
        }
    }
    std::memcpy(to.positions, from.positions, k * sizeof(size_t));
}

template <typename Key>
void sort_candidates(const Candidates &sorted, const Candidates &list, size_t count, size_t k)
{
    const Range<Key> range = range_of<Key>(list.keys, count);
    if (range.bits == 0)
    {
        std::memcpy(sorted.positions, list.positions, k * sizeof(size_t));
    }
    else if (count > most_words || !sort_as_words(sorted.positions, list, count, k, range))
    {
        split_and_sort(sorted, list, count, k, range);
    }
}
} // namespace

template <>
KernelList<SortCandidates> kernels<SortCandidates, this_isa>()
{
    static constexpr MicroKernel<SortCandidates> list[] = {
        {"sort_candidates_8bit", 1, sort_candidates<uint8_t>},
        {"sort_candidates_16bit", 2, sort_candidates<uint16_t>},
        {"sort_candidates_32bit", 4, sort_candidates<uint32_t>},
        {"sort_candidates_64bit", 8, sort_candidates<uint64_t>},
    };
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
