// A segment's results stay in registers while its picks stream past, and rows are fetched some picks ahead, across the
// ends of segments. Each column has one accumulator, so terms are added in the order of the picks at any vector width.
#include "src/cpu/ukernels/fused/Values.h"
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <size_t Bytes>
SHEAF_INLINE void prefetch_chunk(const uint8_t *base, size_t offset)
{
    auto address = reinterpret_cast<uintptr_t>(base) + offset;
    if constexpr (Bytes > cache_line)
        asm("" : "+r"(address));
    prefetch_lines<Bytes>(nullptr, address);
}

/// Reads the terms of one pick.
template <int Format, size_t Chunk, bool IsWeighted>
class Terms
{
public:
    [[gnu::always_inline]] Terms(const uint8_t *trailer, float weight) : _weight(weight)
    {
        if constexpr (is_rowwise(Format))
            _affine = affine_of<Format>({trailer}, 0);
    }

    /// The `vector`-th vector of the chunk at `chunk`.
    [[gnu::always_inline]] FloatLanes at(const uint8_t *chunk, size_t vector) const
    {
        if constexpr (is_plain(Format))
            return weighted(load_plain<Format, Chunk>(chunk + bytes_before<Format>(vector * float_lanes)));
#if defined(SHEAF_ISA_AVX2)
        else if constexpr (Format == FORMAT_ROWWISE4)
        {
            // A word holds a vector's codes. Each lane shifts its own down, which takes no shuffle.
            constexpr Vector<int32_t> shifts{0, 4, 8, 12, 16, 20, 24, 28};
            const Vector<int32_t>     codes = (Vector<int32_t>{} + load<int32_t>(chunk + 4 * vector)) >> shifts & 15;
            return weighted(DECODED(Format, __builtin_convertvector(codes, FloatLanes), _affine.scale, _affine.bias));
        }
#elif defined(SHEAF_ISA_AVX512)
        else if constexpr (Format == FORMAT_ROWWISE4)
        {
            // A register holds all 16 terms that a row can give. The product moves each byte's high nibble to the
            // next lane, and the permutation looks only at the low four bits of a lane.
            constexpr FloatLanes all_codes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
            const __m512i        bytes = _mm512_cvtepu8_epi64(bit_cast<__m128i>(load_codes<8>(chunk + 8 * vector)));
            const FloatLanes     terms = weighted(DECODED(Format, all_codes, _affine.scale, _affine.bias));
            return FloatLanes(_mm512_permutexvar_ps(_mm512_mul_epu32(bytes, _mm512_set1_epi64(0x10000001)), terms));
        }
#endif
        else
        {
            // AVX2 widens 8 bytes as it loads them.
            constexpr size_t group = Chunk < 8 ? Chunk : Chunk % 16 != 0 || float_lanes == 8 ? 8 : 16;
            constexpr size_t parts = (group + float_lanes - 1) / float_lanes;
            const ByteLanes  codes = codes_from(Format, Packed<group>{chunk}, vector / parts * group);
            return weighted(values_of<Format>(codes, vector % parts, _affine));
        }
    }

private:
    [[gnu::always_inline]] FloatLanes weighted(FloatLanes values) const
    {
        return IsWeighted ? values * _weight : values;
    }

    float  _weight;
    Affine _affine{};
};

/// One pass over a segment: the results for two chunks of columns.
///
/// It has two loops. The general one takes weights, and follows the rule of Max and Min to the letter. The quick one
/// only compares, in less than half the instructions, and so may mistake a NaN or the sign of a zero.
template <int Format, int Function, bool HasWinners, size_t Chunk>
class Pass
{
public:
    [[gnu::always_inline]] Pass(size_t left, size_t right) : _columns{left, right} {}

    [[gnu::always_inline]] void start(float value, int32_t winner)
    {
        each([&](size_t side, size_t vector) { set(side, vector, Values{} + value, Numbers{} + winner); });
    }

    [[gnu::always_inline]] void resume(const float *values, const int32_t *winners)
    {
        each(values, _columns, [&](const float *chunk, size_t side, size_t vector)
             { _values[side][vector] = load_lanes<Values, lanes>(chunk + vector * lanes); });
        if constexpr (HasWinners)
            each(winners, _columns, [&](const int32_t *chunk, size_t side, size_t vector)
                 { _winners[side][vector] = load_lanes<Numbers, lanes>(chunk + vector * lanes); });
    }

    template <bool IsGeneral>
    [[gnu::always_inline]] void take(const Batch &batch, size_t begin, size_t end)
    {
        constexpr size_t chunk_bytes = Chunk / block_values(Format) * block_bytes(Format);
        const size_t     starts[]    = {bytes_before<Format>(_columns[0]), bytes_before<Format>(_columns[1])};
        const size_t     last_byte =
            (is_rowwise(Format) ? batch.trailer + trailer_bytes(Format) : starts[1] + chunk_bytes) - 1;
        const uint64_t *later_rows = batch.rows + batch.ahead;
#pragma GCC unroll 1
        for (size_t pick = begin; pick < end; ++pick)
        {
            const size_t later = later_rows[pick] * batch.table_row;
            prefetch_chunk<chunk_bytes>(batch.table + starts[0], later);
            if constexpr (2 * chunk_bytes > cache_line)
                prefetch_chunk<chunk_bytes>(batch.table + starts[1], later);
            prefetch(batch.table + last_byte, later);

            const bool  has_weight = IsGeneral && (Function == FUNCTION_ADD || batch.weights != nullptr);
            const float weight     = has_weight ? load<float>(batch.weights + pick * sizeof(float)) : 1;

            const uint8_t *const                  row = batch.table + batch.rows[pick] * batch.table_row;
            const Terms<Format, Chunk, IsGeneral> terms(row + batch.trailer, weight);
            const Numbers                         number = Numbers{} + (HasWinners ? batch.numbers[pick] : 0);
            Values                                sums[2]{};
            each(row, starts,
                 [&](const uint8_t *chunk, size_t side, size_t vector)
                 {
                     const Values term = terms.at(chunk, vector);
                     combine<IsGeneral>(side, vector, term, number);
                     sums[side] = vector == 0 ? term : sums[side] + term;
                 });
            _sum_of_all += sums[0] + sums[1];
        }
    }

    /// Whether the quick loop may have gone wrong.
    [[gnu::always_inline]] bool is_in_doubt() const
    {
        if constexpr (Function == FUNCTION_ADD || (has_exact_extremes && !HasWinners))
            return false;
        constexpr int32_t losing_zero = Function == FUNCTION_MAX ? INT32_MIN : 0;
        Numbers           doubts      = has_exact_extremes ? Numbers{} : is_nan(_sum_of_all);
        each(
            [&](size_t side, size_t vector)
            {
                const Values best = _values[side][vector];
                doubts |= has_exact_extremes ? is_nan(best) : bit_cast<Numbers>(best) == losing_zero;
            });
        return any_bit(doubts);
    }

    [[gnu::always_inline]] void divide(float count)
    {
        each([&](size_t side, size_t vector) { _values[side][vector] /= count; });
    }

    [[gnu::always_inline]] void finish(uint8_t *dst, int32_t *winners)
    {
        const size_t starts[] = {_columns[0] * sizeof(float), _columns[1] * sizeof(float)};
        each(dst, starts, [&](uint8_t *chunk, size_t side, size_t vector)
             { store_lanes<lanes>(chunk + vector * sizeof(Values), _values[side][vector]); });
        if constexpr (HasWinners)
            each(winners, _columns, [&](int32_t *chunk, size_t side, size_t vector)
                 { store_lanes<lanes>(chunk + vector * lanes, _winners[side][vector]); });
    }

private:
    static constexpr size_t lanes   = Chunk < float_lanes ? Chunk : float_lanes;
    static constexpr size_t vectors = Chunk / lanes;
    using Values                    = FloatLanes;
    using Numbers                   = Vector<int32_t>;

    /// Whether one instruction gives Max or Min by the rule.
    static constexpr bool has_exact_extremes = this_isa == Isa::neon;

    [[gnu::always_inline]] static Numbers is_nan(Values values)
    {
        return values != values; // NOLINT(misc-redundant-expression)
    }

    template <typename Visit>
    [[gnu::always_inline]] static void each(const Visit &visit)
    {
        SHEAF_UNROLL
        for (size_t both = 0; both < 2 * vectors; ++both)
            visit(both / vectors, both % vectors);
    }

    /// The same with the start of each chunk in a row.
    template <typename T, typename Visit>
    [[gnu::always_inline]] static void each(T *row, const size_t (&starts)[2], const Visit &visit)
    {
        SHEAF_UNROLL
        for (size_t side = 0; side < 2; ++side)
        {
            T *const chunk = opaque(row + starts[side]);
            SHEAF_UNROLL
            for (size_t vector = 0; vector < vectors; ++vector)
                visit(chunk, side, vector);
#if defined(SHEAF_ISA_NEON)
            asm volatile(""); // Or GCC loads both chunks first, and spills the results to make room.
#endif
        }
    }

    [[gnu::always_inline]] void set(size_t side, size_t vector, Values values, Numbers winners)
    {
        _values[side][vector]  = values;
        _winners[side][vector] = winners;
    }

    template <bool IsGeneral>
    [[gnu::always_inline]] void combine(size_t side, size_t vector, Values term, Numbers number)
    {
        const Values  old    = _values[side][vector];
        const Numbers winner = _winners[side][vector];
        if constexpr (Function == FUNCTION_ADD)
            _values[side][vector] = old + term;
        else
        {
            // A pick wins by changing the bits, except that the first NaN keeps its place.
            const Values best =
                IsGeneral || has_exact_extremes ? extreme<Function>(old, term) : arithmetic<Function>(term, old);
            const Numbers stays =
                (bit_cast<Numbers>(best) == bit_cast<Numbers>(old)) | (IsGeneral ? is_nan(old) : Numbers{});
            set(side, vector, best, stays ? winner : number);
        }
    }

    size_t  _columns[2];
    Values  _values[2][vectors];
    Numbers _winners[2][vectors];
    Values  _sum_of_all{}; ///< It keeps a NaN that a comparison loses.
};

template <int Format, int Function, bool HasWinners, size_t Chunk>
[[gnu::flatten]] void reduce_segments(const Batch &shared)
{
    constexpr float infinity = __builtin_inff();
    constexpr float identity = Function == FUNCTION_ADD ? 0 : Function == FUNCTION_MAX ? -infinity : infinity;

    const Batch  batch      = shared;
    const size_t last_chunk = batch.width - Chunk;
    size_t       earlier    = batch.earlier_picks;
    size_t       begin      = 0;
    bool         is_general = batch.weights != nullptr;
    for (size_t segment = 0; segment < batch.segments; ++segment)
    {
        const size_t end = batch.ends[segment];
        for (size_t column = 0; column < batch.width;)
        {
            Pass<Format, Function, HasWinners, Chunk> pass(min(column, last_chunk), min(column + Chunk, last_chunk));
            if (__builtin_expect(earlier != 0, 0))
                pass.resume(batch.earlier_values, batch.earlier_winners);
            else
                pass.start(begin != end ? identity : 0, HasWinners && begin != end ? batch.numbers[begin] : -1);

            uint8_t *const dst = batch.dst + segment * batch.dst_row;
            prefetch_output<2 * Chunk * sizeof(float)>(dst, column * sizeof(float) + prefetch_distance);
            if (is_general)
                pass.template take<true>(batch, begin, end);
            else if (pass.template take<false>(batch, begin, end); begin != end && pass.is_in_doubt())
            {
                is_general = true; // For the rest of the batch, since such values seldom come alone.
                continue;
            }

            if (Function == FUNCTION_ADD && segment < batch.divided)
                pass.divide(static_cast<float>(max<int64_t>(earlier + end - begin, 1)));
            pass.finish(dst, HasWinners ? batch.winners + segment * batch.width : nullptr);
            column += 2 * Chunk;
        }
        begin   = end;
        earlier = 0;
    }
}
} // namespace

template <>
KernelList<ReduceSegments> kernels<ReduceSegments, this_isa>()
{
#define SHEAF_ENTRY(name, format, function, has_winners, chunk)                                                        \
    {"reduce_" name "_" #chunk,                                                                                        \
     {FORMAT_##format, FUNCTION_##function, has_winners, chunk},                                                       \
     reduce_segments<FORMAT_##format, FUNCTION_##function, has_winners, chunk>}
#define SHEAF_F32(chunk)                                                                                               \
    SHEAF_ENTRY("add_f32", F32, ADD, false, chunk), SHEAF_ENTRY("max", F32, MAX, false, chunk),                        \
        SHEAF_ENTRY("min", F32, MIN, false, chunk)
#define SHEAF_WINNERS(chunk) SHEAF_ENTRY("argmax", F32, MAX, true, chunk), SHEAF_ENTRY("argmin", F32, MIN, true, chunk)
#define SHEAF_HALVES(chunk)                                                                                            \
    SHEAF_ENTRY("add_f16", F16, ADD, false, chunk), SHEAF_ENTRY("add_bf16", BF16, ADD, false, chunk)
#define SHEAF_ROWWISE(chunk)                                                                                           \
    SHEAF_ENTRY("add_rowwise8", ROWWISE8, ADD, false, chunk), SHEAF_ENTRY("add_rowwise4", ROWWISE4, ADD, false, chunk)
#define SHEAF_VALUES(chunk) SHEAF_F32(chunk), SHEAF_HALVES(chunk), SHEAF_ROWWISE(chunk)
#define SHEAF_ALL(chunk) SHEAF_VALUES(chunk), SHEAF_WINNERS(chunk)
    static constexpr MicroKernel<ReduceSegments> list[] = {
#if defined(SHEAF_ISA_PORTABLE)
        SHEAF_F32(1), SHEAF_WINNERS(1), SHEAF_F32(2), SHEAF_WINNERS(2),
        SHEAF_F32(4), SHEAF_WINNERS(4)
#elif defined(SHEAF_ISA_AVX512)
        SHEAF_ALL(16), SHEAF_ALL(32), SHEAF_VALUES(48), SHEAF_ALL(64)
#else
#if defined(SHEAF_ISA_NEON)
        SHEAF_F32(4),
        SHEAF_WINNERS(4),
#endif
        SHEAF_HALVES(4),
        SHEAF_ENTRY("add_rowwise8", ROWWISE8, ADD, false, 4),
        SHEAF_ALL(8),
        SHEAF_ALL(16),
        SHEAF_VALUES(24),
        SHEAF_VALUES(32)
#endif
    };
#undef SHEAF_VALUES
#undef SHEAF_ALL
#undef SHEAF_ROWWISE
#undef SHEAF_HALVES
#undef SHEAF_WINNERS
#undef SHEAF_F32
#undef SHEAF_ENTRY
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
