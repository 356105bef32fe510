// A table of up to 256 bytes, held in registers. Indices are narrowed to bytes and looked up a vector at a time. A bad
// one can only pick a wrong byte from a register, so the check waits for the end of the row.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_PORTABLE)
namespace {
using Bytes = Vector<uint8_t>;

constexpr size_t entries = PickDirectly::most_lookup_entries;

#if defined(SHEAF_ISA_NEON)
/// Halves the lanes of two vectors, which makes them one.
SHEAF_INLINE Bytes narrow(Bytes a, Bytes b)
{
    // Only each lane's lowest byte matters in the end, so one instruction serves every width.
    return vuzp1q_u8(a, b);
}

/// The quarters are captured one by one: GCC would keep a struct of them in memory, and load it for each lookup.
template <typename Use>
SHEAF_INLINE bool with_table(const uint8_t *bytes, size_t limit, const Use &use)
{
    const uint8x16x4_t first = vld1q_u8_x4(bytes);
    if (limit <= 64)
        return use([&](Bytes positions) __attribute__((always_inline)) -> Bytes
                   { return vqtbl4q_u8(first, positions); });
    const uint8x16x4_t second = vld1q_u8_x4(bytes + 64), third = vld1q_u8_x4(bytes + 128),
                       fourth = vld1q_u8_x4(bytes + 192);
    return use(
        [&](Bytes positions) __attribute__((always_inline)) -> Bytes
        {
            return (vqtbl4q_u8(first, positions) | vqtbl4q_u8(second, positions ^ 64)) |
                   (vqtbl4q_u8(third, positions ^ 128) | vqtbl4q_u8(fourth, positions ^ 192));
        });
}
#elif defined(SHEAF_ISA_AVX2)
SHEAF_INLINE Bytes narrow(Bytes a, Bytes b)
{
    // Values in range fit a byte, so one instruction serves every width.
    return bit_cast<Bytes>(
        _mm256_permute4x64_epi64(_mm256_packus_epi16(bit_cast<__m256i>(a), bit_cast<__m256i>(b)), 0xD8));
}

/// A byte shuffle covers 16 entries, and gives 0 for a negative position. Stepping the positions down by 16 so drops
/// the segments above each one, and those up to it are stored as differences, which cancel to its own.
class Table
{
public:
    Table(const uint8_t *bytes, size_t limit) : _count((limit + 15) / 16)
    {
        for (size_t segment = 0; segment < entries / 16; ++segment)
        {
            const auto below   = segment % 8 == 0 ? __m128i{} : load<__m128i>(bytes + 16 * segment - 16);
            _segments[segment] = _mm256_broadcastsi128_si256(load<__m128i>(bytes + 16 * segment) ^ below);
        }
    }

    [[gnu::always_inline]] Bytes operator()(Bytes positions) const
    {
        if (_count <= 2)
        {
            return half<2>(_segments, positions);
        }
        const Bytes low = half<8>(_segments, positions);
        return _count <= 8 ? low : low ^ half<8>(_segments + 8, positions ^ 128);
    }

private:
    template <size_t Count>
    SHEAF_INLINE Bytes half(const __m256i *segments, Bytes positions)
    {
        auto    rest = bit_cast<__m256i>(positions);
        __m256i found{};
#pragma GCC unroll 8
        for (size_t segment = 0; segment < Count; ++segment)
        {
            found ^= _mm256_shuffle_epi8(segments[segment], rest);
            rest = _mm256_subs_epi8(rest, _mm256_set1_epi8(16));
        }
        return bit_cast<Bytes>(found);
    }

    __m256i _segments[entries / 16];
    size_t  _count;
};
#else
SHEAF_INLINE Bytes narrow(Bytes a, Bytes b)
{
    const __m512i packed = _mm512_packus_epi16(bit_cast<__m512i>(a), bit_cast<__m512i>(b));
    return bit_cast<Bytes>(_mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), packed));
}

/// Byte permutes need VBMI, which older Xeons lack. So each word holds entries p and p + 128, and is looked up whole.
class Table
{
public:
    Table(const uint8_t *bytes, size_t /*limit*/)
    {
        for (size_t part = 0; part < 4; ++part)
        {
            const __m512i low  = _mm512_cvtepu8_epi16(load<__m256i>(bytes + 32 * part));
            const __m512i high = _mm512_cvtepu8_epi16(load<__m256i>(bytes + 32 * part + 128));
            _words[part]       = low | _mm512_slli_epi16(high, 8);
        }
    }

    [[gnu::always_inline]] Bytes operator()(Bytes positions) const
    {
        constexpr __mmask64 odd_bytes = 0xAAAAAAAAAAAAAAAA;
        const auto          both      = bit_cast<__m512i>(positions);
        const __m512i       even      = words_at(both);
        const __m512i       odd       = words_at(_mm512_srli_epi16(both, 8));
        const __m512i       low       = _mm512_mask_blend_epi8(odd_bytes, even, _mm512_slli_epi16(odd, 8));
        const __m512i       high      = _mm512_mask_blend_epi8(odd_bytes, _mm512_srli_epi16(even, 8), odd);
        return bit_cast<Bytes>(_mm512_mask_blend_epi8(_mm512_movepi8_mask(both), low, high));
    }

private:
    [[gnu::always_inline]] __m512i words_at(__m512i positions) const
    {
        return _mm512_mask_blend_epi16(_mm512_movepi16_mask(_mm512_slli_epi16(positions, 9)),
                                       _mm512_permutex2var_epi16(_words[0], positions, _words[1]),
                                       _mm512_permutex2var_epi16(_words[2], positions, _words[3]));
    }

    __m512i _words[4];
};
#endif

#if !defined(SHEAF_ISA_NEON)
template <typename Use>
SHEAF_INLINE bool with_table(const uint8_t *bytes, size_t limit, const Use &use)
{
    return use(Table(bytes, limit));
}
#endif

/// Reads `Vectors` vectors of indices into one, with lanes that many times narrower. All their bits are or-ed to
/// `seen`.
template <size_t Vectors>
SHEAF_INLINE Bytes read_narrowed(const uint8_t *indices, Bytes &seen)
{
    if constexpr (Vectors == 1)
    {
        const auto lanes = load<Bytes>(indices);
        seen |= lanes;
        return lanes;
    }
    else
    {
        const Bytes first = read_narrowed<Vectors / 2>(indices, seen);
        return narrow(first, read_narrowed<Vectors / 2>(indices + Vectors / 2 * vector_bytes, seen));
    }
}

template <typename Index, typename LookUp>
SHEAF_INLINE bool look_up_row(const PickRows &layout, uint8_t *dst, const LookUp &table, const uint8_t *indices,
                              size_t count)
{
    const size_t index_ahead = layout.index_ahead;
    Bytes        seen{};
    Bytes        highest{};
    const auto   look_up_group = [&](uint8_t *to, const uint8_t *group) __attribute__((always_inline))
    {
        prefetch_lines<sizeof(Index) * vector_bytes>(group, index_ahead);
        const Bytes positions = read_narrowed<sizeof(Index)>(group, seen);
        highest               = max(highest, positions);
        store(to, table(positions));
    };
    uint8_t *const last = dst + count - vector_bytes;
    look_up_group(last, indices + (count - vector_bytes) * sizeof(Index));
    for (; dst < last; dst += vector_bytes, indices += vector_bytes * sizeof(Index))
        look_up_group(dst, indices);
    const Bytes above_a_byte = bit_cast<Bytes>(bit_cast<Vector<Index>>(seen) & static_cast<Index>(~Index{0xFF}));
    return !any_bit(above_a_byte | bit_cast<Bytes>(highest > static_cast<uint8_t>(layout.axis.limit - 1)));
}

template <typename Index>
size_t look_up(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices, size_t count,
               size_t rows)
{
    uint8_t bytes[entries] = {};
    for (size_t row = 0; row < rows; ++row)
    {
        // The copy keeps vector loads inside a table of any length.
        std::memcpy(bytes, table + row * layout.table_step, layout.axis.limit);
        const auto look_up_in = [&](const auto &registers) __attribute__((always_inline))
        {
            return look_up_row<Index>(layout, dst + row * layout.dst_step, registers, indices + row * layout.index_step,
                                      count);
        };
        if (!with_table(bytes, layout.axis.limit, look_up_in))
            return row * count;
    }
    return rows * count;
}
} // namespace
#endif

template <>
KernelList<LookUpBytes> kernels<LookUpBytes, this_isa>()
{
#if defined(SHEAF_ISA_PORTABLE)
    return {};
#else
    constexpr auto                            lookup = PickDirectly::Form::lookup;
    static constexpr MicroKernel<LookUpBytes> list[] = {
        {"look_up_by_8bit", {lookup, 1, 1}, look_up<uint8_t>},
        {"look_up_by_16bit", {lookup, 2, 1}, look_up<uint16_t>},
        {"look_up_by_32bit", {lookup, 4, 1}, look_up<uint32_t>},
        {"look_up_by_64bit", {lookup, 8, 1}, look_up<uint64_t>},
    };
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
