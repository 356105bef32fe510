// A short list is sorted by counting, for each key, the keys above it. That is quadratic, but it is all vector work
// with no branch to guess. A long list gets a radix sort, low byte first. Both are stable, which settles ties.
#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t byte_values = 256;

/// Where the two sorts measured about level. A rank must also fit in a key.
template <typename Key>
constexpr size_t most_counted = sizeof(Key) == 1 ? 64 + vector_bytes : 64 + 5 * vector_bytes;

template <typename Key, size_t Count>
SHEAF_INLINE void rank_vectors(Key *ranks, const uint8_t *ranked, const uint8_t *keys, size_t count)
{
    Vector<Key> own[Count];
    Vector<Key> above[Count];
#pragma GCC unroll 8
    for (size_t number = 0; number < Count; ++number)
    {
        own[number]   = load<Vector<Key>>(ranked + number * vector_bytes);
        above[number] = Vector<Key>{};
    }
    for (const uint8_t *const end = keys + count * sizeof(Key); keys != end; keys += sizeof(Key))
    {
        const auto other = splat<Vector<Key>>(load<Key>(keys));
#pragma GCC unroll 8
        for (size_t number = 0; number < Count; ++number)
        {
            above[number] = this_isa == Isa::avx512 ? (other > own[number] ? above[number] + 1 : above[number])
                                                    : above[number] - bit_cast<Vector<Key>>(other > own[number]);
        }
    }
#pragma GCC unroll 8
    for (size_t number = 0; number < Count; ++number)
    {
        store(ranks + number * lanes_of<Key>, above[number]);
    }
}

template <typename Key>
const size_t *sort_by_counting(const Candidates list, size_t *sorted, size_t count)
{
    constexpr size_t lanes = lanes_of<Key>;
    Key              ranks[most_counted<Key> + 2 * lanes];
    for (size_t first = 0; first < count; first += 8 * lanes)
    {
        const uint8_t *const ranked = list.keys + first * sizeof(Key);
        switch ((count - first - 1) / (2 * lanes))
        {
        case 0: rank_vectors<Key, 2>(ranks + first, ranked, list.keys, count); break;
        case 1: rank_vectors<Key, 4>(ranks + first, ranked, list.keys, count); break;
        case 2: rank_vectors<Key, 6>(ranks + first, ranked, list.keys, count); break;
        default: rank_vectors<Key, 8>(ranks + first, ranked, list.keys, count); break;
        }
    }

    size_t sum = 0;
#pragma GCC unroll 4
    for (size_t number = 0; number < count; ++number)
    {
        sorted[ranks[number]] = list.positions[number];
        sum += ranks[number];
    }
    if (sum == count * (count - 1) / 2)
    {
        return sorted;
    }
    // Keys that tie have one rank, and take the places from there on in turn.
    uint16_t taken[most_counted<Key>];
    std::memset(taken, 0, count * sizeof(uint16_t));
    for (size_t number = 0; number < count; ++number)
    {
        const size_t rank            = ranks[number];
        sorted[rank + taken[rank]++] = list.positions[number];
    }
    return sorted;
}

template <typename Key>
const size_t *sort_by_bytes(Candidates from, Candidates to, size_t count)
{
    size_t places[sizeof(Key)][byte_values] = {};
    for (size_t number = 0; number < count; ++number)
    {
        const Key key = load<Key>(from.keys + number * sizeof(Key));
#pragma GCC unroll 8
        for (size_t byte = 0; byte < sizeof(Key); ++byte)
        {
            ++places[byte][key >> (8 * byte) & 0xFFU];
        }
    }
    for (size_t byte = 0; byte < sizeof(Key); ++byte)
    {
        size_t *const place = places[byte];
        if (place[load<Key>(from.keys) >> (8 * byte) & 0xFFU] == count)
        {
            continue;
        }
        size_t before = 0;
#pragma GCC unroll 4
        for (size_t value = byte_values - 1; value < byte_values; --value)
        {
            const size_t with_value = place[value];
            place[value]            = before;
            before += with_value;
        }
        for (size_t number = 0; number < count; ++number)
        {
            const Key    key    = load<Key>(from.keys + number * sizeof(Key));
            const size_t target = place[key >> (8 * byte) & 0xFFU]++;
            store(to.keys + target * sizeof(Key), key);
            to.positions[target] = from.positions[number];
        }
        const Candidates emptied = from;
        from                     = to;
        to                       = emptied;
    }
    return from.positions;
}

template <typename Key>
const size_t *sort_candidates(const Candidates &list, const Candidates &spare, size_t count)
{
    return count <= most_counted<Key> ? sort_by_counting<Key>(list, spare.positions, count)
                                      : sort_by_bytes<Key>(list, spare, count);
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
