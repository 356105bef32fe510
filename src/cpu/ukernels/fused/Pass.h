/// \file
/// The results of a segment, for as many columns as registers hold. Each column has one accumulator, so terms are added
/// in the order of the picks at any vector width.
#pragma once

#include "src/cpu/ukernels/fused/Terms.h"
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// An address that serves several accesses. x86 adds two registers and a constant within each, but NEON pairs its loads
/// and stores only from one register.
template <typename Pointer>
SHEAF_INLINE Pointer as_base(Pointer sum)
{
    return this_isa == Isa::neon ? in_register(sum) : sum;
}

/// A pass has two loops. The general one takes weights, and follows the rule of Max and Min to the letter. The quick
/// one only compares, in less than half the instructions, and so may mistake a NaN or the sign of a zero.
template <int Format, int Function, bool HasWinners, size_t Width>
class Pass
{
public:
    /// It starts at `column`, or earlier if it would then run past the row.
    [[gnu::always_inline]] Pass(const Batch &batch, size_t column) : _batch(batch), _first_slot(column)
    {
        _columns[1] = min(column + Width, batch.width) - chunks[1];
        _columns[0] = max(_columns[1], chunks[0]) - chunks[0];
        _starts[0]  = in_register(batch.table + bytes_before<Format>(_columns[0]));
        _starts[1]  = in_register(batch.table + bytes_before<Format>(_columns[1]));
        _trailer    = in_register(batch.table + batch.trailer);
    }

    /// For a segment with the picks from `begin` up to `end`.
    [[gnu::always_inline]] void start(size_t begin, size_t end)
    {
        const float   value  = begin != end ? identity : 0;
        const int32_t winner = HasWinners && begin != end ? _batch.numbers[begin] : -1;
        each([&](size_t side, size_t vector) { set(side, vector, Values{} + value, Numbers{} + winner); });
    }

    /// The same for one that may have had earlier picks, and was then suspended.
    [[gnu::always_inline]] void start_after(size_t earlier_picks, size_t begin, size_t end)
    {
        if (earlier_picks != 0)
            resume();
        else
            start(begin, end);
    }

    /// Keeps the sums if `mask` is -1, and starts them again if it is 0.
    [[gnu::always_inline]] void keep_if(Vector<int32_t> mask)
    {
        each([&](size_t side, size_t vector)
             { _values[side][vector] = bit_cast<Values>(bit_cast<Numbers>(_values[side][vector]) & mask); });
    }

    [[gnu::always_inline]] void suspend() const
    {
        each(
            [&](size_t side, size_t vector)
            {
                store_lanes<lanes>(_batch.unfinished->values + slot_of(side, vector), _values[side][vector]);
                if constexpr (HasWinners)
                    store_lanes<lanes>(_batch.unfinished->winners + slot_of(side, vector), _winners[side][vector]);
            });
    }

    template <bool IsGeneral>
    [[gnu::always_inline]] void take_one(size_t pick)
    {
        prefetch_row((_batch.rows + _batch.ahead)[pick]);
        const bool  has_weight = IsGeneral && (Function == FUNCTION_ADD || _batch.weights != nullptr);
        const float weight     = has_weight ? load<float>(_batch.weights + pick * sizeof(float)) : 1;

        const uint64_t                       row = _batch.rows[pick];
        const Terms<Format, unit, IsGeneral> terms(_trailer + row, weight);
        const Numbers                        number = Numbers{} + (HasWinners ? _batch.numbers[pick] : 0);
        Values                               sums[2]{};
        each_from(_starts, row,
                  [&](const uint8_t *chunk, size_t side, size_t vector)
                  {
                      const Values term = terms.at(chunk, vector);
                      combine<IsGeneral>(side, vector, term, number);
                      sums[side] = vector == 0 ? term : sums[side] + term;
                  });
        _sum_of_all += sums[0] + sums[1];
    }

    /// Returns false if the quick loop may have gone wrong. The pass must then start again.
    [[gnu::always_inline]] bool take(bool is_general, size_t begin, size_t end)
    {
        if (is_general)
            take_each<true>(begin, end);
        else
            take_each<false>(begin, end);
        return is_general || begin == end || !is_in_doubt();
    }

    /// `dst` is the segment's row.
    [[gnu::always_inline]] void finish(uint8_t *dst, size_t segment, size_t picks)
    {
        if (Function == FUNCTION_ADD && _batch.divides)
        {
            const auto count = static_cast<float>(max<int64_t>(picks, 1));
            each([&](size_t side, size_t vector) { _values[side][vector] /= count; });
        }
        prefetch_after(dst);
        write(dst);
        if constexpr (HasWinners)
            each_in(_batch.winners + segment * _batch.width, _columns, [&](int32_t *chunk, size_t side, size_t vector)
                    { store_lanes<lanes>(chunk + vector * lanes, _winners[side][vector]); });
    }

    [[gnu::always_inline]] void write(uint8_t *dst) const
    {
        if (Format == FORMAT_F16 && _batch.to_half)
            write_as<F16>(dst);
        else
            write_as<float>(dst);
    }

    [[gnu::always_inline]] void prefetch_after(const uint8_t *dst) const
    {
        const size_t size = Format == FORMAT_F16 && _batch.to_half ? sizeof(F16) : sizeof(float);
        prefetch_output<Width * sizeof(float)>(dst, _columns[0] * size + prefetch_distance);
    }

private:
    static_assert(Width <= widest_pass);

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

    static constexpr float identity = Function == FUNCTION_ADD   ? 0
                                      : Function == FUNCTION_MAX ? -__builtin_inff()
                                                                 : __builtin_inff();

    /// Passes may overlap in a row, but not in the state of an unfinished segment.
    [[gnu::always_inline]] size_t slot_of(size_t side, size_t vector) const
    {
        return _first_slot + side * chunks[0] + vector * lanes;
    }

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
    [[gnu::always_inline]] static void each_in(T *row, const size_t (&columns)[2], const Visit &visit)
    {
        T *const starts[] = {row + columns[0], row + columns[1]};
        each_from(starts, 0, visit);
    }

    template <typename T, typename Visit>
    [[gnu::always_inline]] static void each_from(T *const (&starts)[2], size_t offset, const Visit &visit)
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

    [[gnu::always_inline]] void resume()
    {
        each(
            [&](size_t side, size_t vector)
            {
                set(side, vector, load_lanes<Values, lanes>(_batch.unfinished->values + slot_of(side, vector)),
                    load_lanes<Numbers, lanes>(_batch.unfinished->winners + slot_of(side, vector)));
            });
    }

    template <bool IsGeneral>
    [[gnu::always_inline]] void take_each(size_t begin, size_t end)
    {
#pragma GCC unroll 1
        for (size_t pick = begin; pick < end; ++pick)
            take_one<IsGeneral>(pick);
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

    [[gnu::always_inline]] void prefetch_row(uint64_t row) const
    {
        constexpr size_t bytes = Width / block_values(Format) * block_bytes(Format);
        prefetch_lines<bytes / prefetched_runs>(nullptr, as_base(reinterpret_cast<uintptr_t>(_starts[0]) + row));
        if constexpr (prefetched_runs == 2)
            prefetch_lines<bytes / 2>(_starts[1], row);
        prefetch(is_rowwise(Format) ? _trailer + trailer_bytes(Format) - 1
                                    : _starts[1] + bytes_before<Format>(chunks[1]) - 1,
                 row);
    }

    template <typename Out>
    [[gnu::always_inline]] void write_as(uint8_t *dst) const
    {
        const size_t starts[] = {_columns[0] * sizeof(Out), _columns[1] * sizeof(Out)};
        each_in(dst, starts, [&](uint8_t *chunk, size_t side, size_t vector)
                { store_as<lanes>(chunk + vector * lanes * sizeof(Out), _values[side][vector], Out{}); });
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

    const Batch &_batch;
    size_t       _first_slot;
    size_t       _columns[2];

    // These are places in row 0, to which a pick adds only its offset.
    const uint8_t *_starts[2];
    const uint8_t *_trailer;

    Values  _values[2][vectors[0]];
    Numbers _winners[2][vectors[0]];
    Values  _sum_of_all{}; ///< It keeps a NaN that a comparison loses.
};
}}}} // namespace arm_compute::sheaf::cpu
