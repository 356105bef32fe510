// A segment's results stay in registers while its picks stream past, and rows are fetched some picks ahead, across the
// ends of segments. Each column has one accumulator, so terms are added in the order of the picks at any vector width.
#include "src/cpu/ukernels/fused/Values.h"
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// An address that serves several accesses. x86 adds two registers and a constant within each, but NEON pairs its loads
/// and stores only from one register.
template <typename Pointer>
SHEAF_INLINE Pointer as_base(Pointer sum)
{
    return this_isa == Isa::neon ? in_register(sum) : sum;
}

/// Reads the terms of one pick, from chunks that are multiples of `Unit` columns.
template <int Format, size_t Unit, bool IsWeighted>
class Terms
{
public:
    [[gnu::always_inline]] Terms(const uint8_t *trailer, float weight) : _weight(weight)
    {
        using Stored = std::conditional_t<Format == FORMAT_ROWWISE8, float, F16>;
        if constexpr (is_rowwise(Format))
        {
            _scale = in_all_lanes(load<Stored>(trailer));
            _bias  = in_all_lanes(load<Stored>(trailer + sizeof(Stored)));
        }
    }

    /// The `vector`-th vector of the chunk at `chunk`.
    [[gnu::always_inline]] FloatLanes at(const uint8_t *chunk, size_t vector) const
    {
        // The codes that are loaded at once. AVX2 widens 8 bytes as it loads them.
        constexpr size_t most  = Format == FORMAT_ROWWISE8 && float_lanes == 8 ? 8 : 16;
        constexpr size_t group = Unit < most ? Unit : most;
        constexpr size_t parts = (group + float_lanes - 1) / float_lanes;
        if constexpr (is_plain(Format))
            return weighted(load_plain<Format, Unit>(chunk + bytes_before<Format>(vector * float_lanes)));
#if defined(SHEAF_ISA_AVX2) || defined(SHEAF_ISA_NEON)
        else if constexpr (Format == FORMAT_ROWWISE4)
        {
            // The high nibbles stay where they are, and get a sixteenth of the scale. A nibble times an F16 is exact.
            constexpr float factors[] = {1, 1.0F / 16};
            const auto      codes     = nibbles_as_they_lie<group>(chunk + vector / parts * group / 2, vector % parts);
            return weighted(exact_multiply_add(codes, _scale * load_lanes<FloatLanes, 2>(factors), _bias));
        }
#elif defined(SHEAF_ISA_AVX512)
        else if constexpr (Format == FORMAT_ROWWISE4)
        {
            // A register holds all 16 terms that a row can give. The product moves each byte's high nibble to the
            // next lane, and the permutation looks only at the low four bits of a lane.
            constexpr FloatLanes all_codes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
            const __m512i        bytes = _mm512_cvtepu8_epi64(bit_cast<__m128i>(load_codes<8>(chunk + 8 * vector)));
            const FloatLanes     terms = weighted(DECODED(Format, all_codes, _scale, _bias));
            return FloatLanes(_mm512_permutexvar_ps(_mm512_mul_epu32(bytes, _mm512_set1_epi64(0x10000001)), terms));
        }
#endif
        else
        {
            const ByteLanes codes = codes_from(Format, Packed<group>{chunk}, vector / parts * group);
            return weighted(DECODED(Format, widened<false>(codes, vector % parts), _scale, _bias));
        }
    }

private:
    [[gnu::always_inline]] FloatLanes weighted(FloatLanes values) const
    {
        return IsWeighted ? values * _weight : values;
    }

    float      _weight;
    FloatLanes _scale{};
    FloatLanes _bias{};
};

/// One pass over a segment: the results for two chunks of columns.
///
/// It has two loops. The general one takes weights, and follows the rule of Max and Min to the letter. The quick one
/// only compares, in less than half the instructions, and so may mistake a NaN or the sign of a zero.
template <int Format, int Function, bool HasWinners, size_t Width>
class Pass
{
public:
    /// It starts at `column`, or earlier if it would then run past the row.
    [[gnu::always_inline]] Pass(size_t column, size_t row_width)
    {
        _columns[1] = min(column + Width, row_width) - chunks[1];
        _columns[0] = max(_columns[1], chunks[0]) - chunks[0];
    }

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
        // These are places in row 0, to which a pick adds only its offset.
        constexpr size_t     bytes    = Width / block_values(Format) * block_bytes(Format);
        const uint8_t *const starts[] = {in_register(batch.table + bytes_before<Format>(_columns[0])),
                                         in_register(batch.table + bytes_before<Format>(_columns[1]))};
        const uint8_t *const trailer  = in_register(batch.table + batch.trailer);
        const uint8_t *const last =
            is_rowwise(Format) ? trailer + trailer_bytes(Format) - 1 : starts[1] + bytes_before<Format>(chunks[1]) - 1;
        const uint64_t *const later_rows = batch.rows + batch.ahead;
#pragma GCC unroll 1
        for (size_t pick = begin; pick < end; ++pick)
        {
            const uint64_t later = later_rows[pick];
            for (size_t run = 0; run < prefetched_runs; ++run)
                prefetch_lines<bytes / prefetched_runs>(nullptr,
                                                        as_base(reinterpret_cast<uintptr_t>(starts[run]) + later));
            prefetch(last, later);

            const bool  has_weight = IsGeneral && (Function == FUNCTION_ADD || batch.weights != nullptr);
            const float weight     = has_weight ? load<float>(batch.weights + pick * sizeof(float)) : 1;

            const uint64_t                       row = batch.rows[pick];
            const Terms<Format, unit, IsGeneral> terms(trailer + row, weight);
            const Numbers                        number = Numbers{} + (HasWinners ? batch.numbers[pick] : 0);
            Values                               sums[2]{};
            each(starts, row,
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
    static constexpr size_t chunks[2]  = {first_chunk(Width), Width - first_chunk(Width)};
    static constexpr size_t unit       = (chunks[0] | chunks[1]) & (0 - (chunks[0] | chunks[1])); ///< Divides both.
    static constexpr size_t lanes      = unit < float_lanes ? unit : float_lanes;
    static constexpr size_t vectors[2] = {chunks[0] / lanes, chunks[1] / lanes};
    using Values                       = FloatLanes;
    using Numbers                      = Vector<int32_t>;

    /// With the widest vectors the chunks may overlap by whole cache lines, and one run would reach past the row.
    static constexpr size_t prefetched_runs = vector_bytes < cache_line ? 1 : 2;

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
        for (size_t both = 0; both < Width / lanes; ++both)
            visit(both / vectors[0], both % vectors[0]);
    }

    /// The same with the start of each chunk in a row, which is given by its columns or by its distance from another.
    template <typename T, typename Visit>
    [[gnu::always_inline]] static void each(T *row, const size_t (&columns)[2], const Visit &visit)
    {
        T *const starts[] = {row + columns[0], row + columns[1]};
        each(starts, 0, visit);
    }

    template <typename T, typename Visit>
    [[gnu::always_inline]] static void each(T *const (&starts)[2], size_t offset, const Visit &visit)
    {
        SHEAF_UNROLL
        for (size_t side = 0; side < 2; ++side)
        {
            T *const chunk = as_base(starts[side] + offset);
            SHEAF_UNROLL
            for (size_t vector = 0; vector < vectors[0]; ++vector)
            {
                if (vector < vectors[side])
                    visit(chunk, side, vector);
            }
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
    Values  _values[2][vectors[0]];
    Numbers _winners[2][vectors[0]];
    Values  _sum_of_all{}; ///< It keeps a NaN that a comparison loses.
};

template <int Format, int Function, bool HasWinners, size_t Width>
[[gnu::flatten]] void reduce_segments(const Batch &shared)
{
    constexpr float infinity = __builtin_inff();
    constexpr float identity = Function == FUNCTION_ADD ? 0 : Function == FUNCTION_MAX ? -infinity : infinity;

    const Batch batch      = shared;
    bool        is_general = batch.weights != nullptr;
    for (size_t first = 0; first < batch.segments; first += batch.together)
    {
        const size_t stop = min(first + batch.together, batch.segments);
        for (size_t column = 0; column < batch.width; column += Width)
        {
            size_t   earlier = first == 0 ? batch.earlier_picks : 0;
            size_t   begin   = first == 0 ? 0 : batch.ends[first - 1] - batch.origin;
            uint8_t *dst     = batch.dst + first * batch.dst_row;
            size_t   segment = first;
            size_t   end     = batch.ends[first] - batch.origin;
            do
            {
                // Read now, so that it is at hand when this segment ends in a mispredicted branch.
                const size_t next_end = in_register(batch.ends[segment + 1] - batch.origin);

                Pass<Format, Function, HasWinners, Width> pass(column, batch.width);
                if (__builtin_expect(earlier != 0, 0))
                    pass.resume(batch.earlier_values, batch.earlier_winners);
                else
                    pass.start(begin != end ? identity : 0, HasWinners && begin != end ? batch.numbers[begin] : -1);

                prefetch_output<Width * sizeof(float)>(dst, column * sizeof(float) + prefetch_distance);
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
                dst += batch.dst_row;
                begin   = end;
                end     = next_end;
                earlier = 0;
                ++segment;
            } while (segment != stop);
        }
    }
}
} // namespace

template <>
KernelList<ReduceSegments> kernels<ReduceSegments, this_isa>()
{
#define SHEAF_ENTRY(name, format, function, has_winners, pass)                                                         \
    {"reduce_" name "_" #pass,                                                                                         \
     {FORMAT_##format, FUNCTION_##function, has_winners, pass},                                                        \
     reduce_segments<FORMAT_##format, FUNCTION_##function, has_winners, pass>}
#define SHEAF_SUM(name, format, pass) SHEAF_ENTRY("add_" name, format, ADD, false, pass)
#define SHEAF_F32(pass)                                                                                                \
    SHEAF_SUM("f32", F32, pass), SHEAF_ENTRY("max", F32, MAX, false, pass), SHEAF_ENTRY("min", F32, MIN, false, pass)
#define SHEAF_WINNERS(pass) SHEAF_ENTRY("argmax", F32, MAX, true, pass), SHEAF_ENTRY("argmin", F32, MIN, true, pass)
#define SHEAF_SMALL(pass) SHEAF_SUM("f16", F16, pass), SHEAF_SUM("rowwise8", ROWWISE8, pass)
#define SHEAF_VALUES(pass)                                                                                             \
    SHEAF_F32(pass), SHEAF_SMALL(pass), SHEAF_SUM("bf16", BF16, pass), SHEAF_SUM("rowwise4", ROWWISE4, pass)
#define SHEAF_ALL(pass) SHEAF_VALUES(pass), SHEAF_WINNERS(pass)
#define SHEAF_NARROW(pass) SHEAF_F32(pass), SHEAF_WINNERS(pass)
    // A pass, with its winners, fills half the registers or less. The usual small formats have more widths, since
    // a column that is converted twice costs more.
    static constexpr MicroKernel<ReduceSegments> list[] = {
#if defined(SHEAF_ISA_PORTABLE)
#if !defined(__aarch64__) // There, NEON's always serves.
        SHEAF_NARROW(8),
#endif
        SHEAF_NARROW(4), SHEAF_NARROW(2)
#elif defined(SHEAF_ISA_AVX512)
        SHEAF_ALL(32), SHEAF_ALL(64), SHEAF_VALUES(96), SHEAF_ALL(128)
#else
#if defined(SHEAF_ISA_NEON)
        SHEAF_NARROW(8),
#endif
        SHEAF_SUM("bf16", BF16, 8),
        SHEAF_SMALL(8),
        SHEAF_ALL(16),
        SHEAF_SMALL(24),
        SHEAF_ALL(32),
        SHEAF_SMALL(40),
        SHEAF_VALUES(48),
        SHEAF_VALUES(64)
#endif
    };
#undef SHEAF_NARROW
#undef SHEAF_ALL
#undef SHEAF_VALUES
#undef SHEAF_SMALL
#undef SHEAF_WINNERS
#undef SHEAF_F32
#undef SHEAF_SUM
#undef SHEAF_ENTRY
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
