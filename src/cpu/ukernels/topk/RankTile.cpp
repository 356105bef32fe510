// Each lane ranks one short row. An element becomes a word, with its key above and its inverted position below, so a
// plain maximum both moves the position along and breaks ties.
//
// A key of 32 or 64 bits loses its lowest bits to the position. That matters only if two of the k + 1 best words agree
// in what is left, which is rare unless they truly tie. Such lanes are checked against the whole keys, and those that
// fail are left to the caller.
#include "src/cpu/ukernels/topk/Network.h"
#include "src/cpu/ukernels/topk/Orders.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// A vector of words from as many elements. GCC 12 widens its own vector types in halves, or lane by lane.
template <typename Key, typename Word>
SHEAF_INLINE Vector<Word> load_widened(const uint8_t *from)
{
    using Words = Vector<Word>;
#if defined(SHEAF_ISA_AVX512)
    if constexpr (sizeof(Key) == 1)
        return bit_cast<Words>(_mm512_cvtepu8_epi32(load<__m128i>(from)));
    if constexpr (sizeof(Key) == 2)
        return bit_cast<Words>(_mm512_cvtepu16_epi32(load<__m256i>(from)));
#elif defined(SHEAF_ISA_AVX2)
    if constexpr (sizeof(Key) == 1)
        return bit_cast<Words>(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(load<int64_t>(from))));
    if constexpr (sizeof(Key) == 2)
        return bit_cast<Words>(_mm256_cvtepu16_epi32(load<__m128i>(from)));
#elif defined(SHEAF_ISA_NEON)
    if constexpr (sizeof(Key) == 1)
        return vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(load<uint32_t>(from)))));
    if constexpr (sizeof(Key) == 2)
        return vmovl_u16(load<uint16x4_t>(from));
#endif
    return __builtin_convertvector(load<Vector<Key, lanes_of<Word>>>(from), Words);
}

/// The rows of a tile that one vector of words holds.
template <typename Exact>
class Columns
{
public:
    using Key   = typename Exact::Key;
    using Word  = std::conditional_t<sizeof(Key) == 8, uint64_t, uint32_t>;
    using Words = Vector<Word>;

    static constexpr size_t count = lanes_of<Word>;

    Columns(const uint8_t *first, size_t step, size_t length, const KeyRule &rule)
        : _first(first), _step(step), _length(length), _exact(widened(rule)),
          _position_mask(splat<Words>(~uint32_t{0} >> __builtin_clz((length - 1) | 1U)))
    {}

    /// Returns a bit for each lane that failed.
    [[gnu::always_inline]] uint32_t rank(size_t *positions, size_t k) const
    {
        Words words[RankTile::longest + RankTile::largest_k];
        pack(words);
        const auto network = k > 8   ? keep_greatest<16, Words>
                             : k > 4 ? keep_greatest<8, Words>
                             : k > 2 ? keep_greatest<4, Words>
                                     : keep_greatest<2, Words>;
        network(words, _length);

        Words closest = ~Words{};
        for (size_t place = 0; place < k; ++place)
        {
            const auto winners = __builtin_convertvector(~words[place] & _position_mask, Vector<size_t, count>);
            std::memcpy(positions + place * tile_width, &winners, sizeof(winners));
            closest = min(closest, words[place] ^ words[place + 1]);
        }
        const bool is_in_doubt = sizeof(Key) == sizeof(Word) && any_bit(closest <= _position_mask);
        return is_in_doubt ? check(positions, k, words[k - 1]) : 0;
    }

private:
    /// A narrow element is read into the top of a word, where its sign and its order are those of a wide one.
    static constexpr size_t spare_bits = 8 * (sizeof(Word) - sizeof(Key));

    static KeyRule widened(const KeyRule &rule) { return {rule.infinity << spare_bits, rule.inversion << spare_bits}; }

    [[gnu::always_inline]] Words keys_at(const uint8_t *line) const
    {
        return _exact.keys_of(load_widened<Key, Word>(line) << spare_bits);
    }

    [[gnu::always_inline]] Words word_of(Words keys, Words position) const
    {
        return (keys | _position_mask) ^ position;
    }

    [[gnu::always_inline]] void pack(Words *words) const
    {
        const Columns  own  = *this; // A copy, which the stores cannot alias.
        const uint8_t *line = _first;
        Words          position{};
#pragma GCC unroll 4
        for (Words *const end = words + own._length; words != end; ++words, line += own._step, position += 1)
        {
            *words = own.word_of(own.keys_at(line), position);
        }
#pragma GCC unroll 16
        for (size_t extra = 0; extra < RankTile::largest_k; ++extra)
        {
            words[extra] = Words{};
        }
    }

    /// The winners must be in order, and no loser may beat the last of them. Equal keys are in order already.
    [[gnu::noinline]] uint32_t check(const size_t *positions, size_t k, Words last_word) const
    {
        Words wrong{};
        Words last_key = ~Words{};
        for (size_t place = 0; place < k; ++place, positions += tile_width)
        {
            Key elements[count];
            for (size_t lane = 0; lane < count; ++lane)
            {
                elements[lane] = load<Key>(_first + positions[lane] * _step + lane * sizeof(Key));
            }
            const Words keys = keys_at(reinterpret_cast<const uint8_t *>(elements));
            wrong |= max(keys, last_key) ^ last_key;
            last_key = keys;
        }
        Words best_loser = last_key;
        Words position{};
        for (size_t line = 0; line < _length; ++line, position += 1)
        {
            const Words keys = keys_at(_first + line * _step);
            best_loser       = word_of(keys, position) < last_word ? max(best_loser, keys) : best_loser;
        }
        wrong |= best_loser ^ last_key;

        uint32_t failed = 0;
        for (size_t lane = 0; lane < count; ++lane)
        {
            failed |= uint32_t{wrong[lane] != 0} << lane;
        }
        return failed;
    }

    const uint8_t               *_first;
    size_t                       _step;
    size_t                       _length;
    ByKey<Word, Exact::is_float> _exact;
    Words                        _position_mask;
};

template <typename Exact>
uint32_t rank_tile(size_t *positions, const uint8_t *tile, size_t step, size_t length, size_t k, const KeyRule &rule)
{
    uint32_t failed = 0;
    for (size_t row = 0; row < tile_width; row += Columns<Exact>::count)
    {
        const Columns<Exact> columns(tile + row * sizeof(typename Exact::Key), step, length, rule);
        failed |= columns.rank(positions + row, k) << row;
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
