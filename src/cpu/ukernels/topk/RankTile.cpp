// Each lane ranks one short row. An element becomes a word, with its key above and its position below.
//
// Keys of 32 or 64 bits leave no room for that, unless their range is narrow, so they lose their lowest bits. This
// matters only if two of the k + 1 best agree in what is left, which is rare unless they truly tie. Such lanes are
// checked against the whole keys, and those that fail are left to the caller.
#include "src/cpu/ukernels/topk/Network.h"
#include "src/cpu/ukernels/topk/Orders.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <size_t Count, typename Words>
[[gnu::noinline]] void keep_leaders(Words *words, size_t length)
{
    Leaders<Count, Words> leaders;
    leaders.start(words, Words{});
    for (const Words *next = words + Count; next < words + length; next += Count)
    {
        leaders.add(next);
    }
    leaders.store_to(words);
}

/// One winner needs no network, and so no room for a position in its key.
template <typename KeysAt>
SHEAF_INLINE auto best_positions(const KeysAt &keys_at, const uint8_t *at, size_t step, size_t length)
{
    auto           best = keys_at(at);
    decltype(best) winners{};
    decltype(best) position{};
#pragma GCC unroll 2
    for (size_t line = 1; line < length; ++line)
    {
        const auto keys = keys_at(at += step);
        position += 1;
        winners = keys > best ? position : winners;
        best    = max(best, keys);
    }
    return winners;
}

/// The rows of a tile that one vector holds.
template <typename Word>
struct Rows
{
    using Words = Vector<Word>;

    Words keys[RankTile::longest];
    Words words[RankTile::longest + RankTile::largest_k];

    /// Ranks the words. Returns zero in each lane that would be in doubt had the keys lost bits.
    [[gnu::noinline]] Words rank_words(size_t *positions, size_t length, size_t k)
    {
#pragma GCC unroll 16
        for (size_t extra = 0; extra < RankTile::largest_k; ++extra)
        {
            words[length + extra] = Words{};
        }
        const auto network = k > 8   ? keep_leaders<16, Words>
                             : k > 4 ? keep_leaders<8, Words>
                             : k > 2 ? keep_leaders<4, Words>
                                     : keep_leaders<2, Words>;
        network(words, length);
        const auto mask = position_mask<Words>(length);
        return write_positions(positions, words, k, mask, ~mask);
    }

    /// Ranks the keys, which lie from `lowest` to `highest`. Returns a bit for each lane that failed.
    [[gnu::noinline]] uint32_t rank_keys(size_t *positions, size_t length, size_t k, Words lowest, Words highest)
    {
        const auto  mask          = position_mask<Words>(length);
        const int   position_bits = 32 - __builtin_clz(mask[0]);
        const bool  have_room     = !any_bit((highest - lowest) >> (8 * sizeof(Word) - position_bits));
        const Words base          = have_room ? lowest : Words{};
        const auto  shift         = splat<Words>(have_room ? position_bits : 0);
        Words       position{};
#pragma GCC unroll 4
        for (size_t line = 0; line < length; ++line, position += 1)
        {
            words[line] = ((keys[line] - base) << shift | mask) ^ position;
        }
        const Words apart = rank_words(positions, length, k);
        return have_room || !any_bit(apart == 0) ? 0 : check(positions, length, k);
    }

    /// The winners must be in order, and no loser may beat the last of them. Equal keys are in order already.
    uint32_t check(const size_t *positions, size_t length, size_t k) const
    {
        Words wrong{};
        Words last_key = ~Words{};
        for (size_t place = 0; place < k; ++place, positions += tile_width)
        {
            const Words key = keys_at(positions, std::make_index_sequence<lanes_of<Word>>());
            wrong |= max(key, last_key) ^ last_key;
            last_key = key;
        }
        const auto mask       = position_mask<Words>(length);
        Words      best_loser = last_key;
        Words      position{};
        for (size_t line = 0; line < length; ++line, position += 1)
        {
            best_loser = ((keys[line] | mask) ^ position) < words[k - 1] ? max(best_loser, keys[line]) : best_loser;
        }
        return lanes_where((wrong | (best_loser ^ last_key)) != 0);
    }

    template <size_t... Lane>
    Words keys_at(const size_t *positions, std::index_sequence<Lane...> /*numbers*/) const
    {
        return Words{keys[positions[Lane]][Lane]...};
    }
};

template <typename Exact>
uint32_t rank_tile(size_t *positions, const uint8_t *tile, size_t step, size_t length, size_t k, const KeyRule &rule)
{
    using Key   = typename Exact::Key;
    using Word  = std::conditional_t<sizeof(Key) == 8, uint64_t, uint32_t>;
    using Words = Vector<Word>;
    // A narrow element is read into the top of a word, where its sign and its order are those of a wide one.
    constexpr size_t                   spare_bits = 8 * (sizeof(Word) - sizeof(Key));
    const ByKey<Word, Exact::is_float> exact({rule.infinity << spare_bits, rule.inversion << spare_bits});
    const auto                         mask = position_mask<Words>(length);

    const auto keys_at = [&](const uint8_t *at) SHEAF_INLINE_LAMBDA
    { return exact.keys_of(load_widened<Key, Word>(at) << spare_bits); };

    Rows<Word> rows;
    uint32_t   failed = 0;
    for (size_t row = 0; row < tile_width; row += lanes_of<Word>)
    {
        const uint8_t *at = tile + row * sizeof(Key);
        if (k == 1)
        {
            store_widened(positions + row, best_positions(keys_at, at, step, length));
            continue;
        }
        Words position{};
        Words lowest = ~Words{};
        Words highest{};
#pragma GCC unroll 2
        for (size_t line = 0; line < length; ++line, at += step, position += 1)
        {
            const Words keys = keys_at(at);
            if constexpr (spare_bits == 0)
            {
                rows.keys[line] = keys;
                lowest          = min(lowest, keys);
                highest         = max(highest, keys);
            }
            else
            {
                rows.words[line] = (keys | mask) ^ position;
            }
        }
        if constexpr (spare_bits == 0)
        {
            failed |= rows.rank_keys(positions + row, length, k, lowest, highest) << row;
        }
        else
        {
            rows.rank_words(positions + row, length, k);
        }
    }
    return failed;
}
} // namespace

template <>
KernelList<RankTile> kernels<RankTile, this_isa>()
{
    static constexpr MicroKernel<RankTile> list[] = {SHEAF_FOR_EACH_KIND(rank_tile)};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
