/// \file
/// Sorted indices name one cell many times in a row, and then each update waits for the one before.
#pragma once

#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// Whether a sample of some indices or offsets suggests runs that are long enough to pay for the mispredicted branch at
/// each end: about 8 for the 16-bit floats, whose steps are slowest, and 30 for others.
template <typename Op, typename Index>
SHEAF_INLINE bool come_in_runs(const uint8_t *indices, size_t count)
{
    constexpr size_t samples = 8, apart = is_half<typename Op::Type> ? 2 : 8, fewest = 128;
    if (!Op::is_slow || count < fewest)
        return false;
    size_t repeats = 0;
#pragma GCC unroll 8
    for (size_t sample = 0; sample < samples; ++sample, indices += count / samples * sizeof(Index))
        repeats += load<Index>(indices) == load<Index>(indices + apart * sizeof(Index)) ? 1 : 0;
    return repeats + 2 >= samples;
}

/// Applies the updates that `next(update)` gives. A 16-bit float is carried in the form that the next step needs.
template <typename Op, typename T, typename Next>
SHEAF_INLINE T combine_run(T value, const Next &next)
{
    T update{};
    if constexpr (Op::converts)
    {
        Vector<float, 4> wide{to_float(value)};
        while (next(update))
            wide = in_f16_precision(arithmetic<Op::function>(wide, Vector<float, 4>{to_float(update)}));
        return rounded(wide[0], T{});
    }
    else if constexpr (Op::is_extreme && is_half<T>)
    {
        // Ranks run from the negative NaNs through -0 and +0 to the positive NaNs. Those at the losing end are made to
        // wrap round, so that the winner has the greatest key.
        constexpr uint32_t nans = 0x7FFF - (std::is_same_v<T, F16> ? F16_INFINITY : BF16_INFINITY);
        constexpr uint32_t turn = Op::function == FUNCTION_MAX ? 0x8000 : 0x7FFF;
        const auto signed_rank  = [](int32_t bits) { return static_cast<uint32_t>(bits ^ (bits >> 15 & 0x7FFF)); };
        const auto key_of       = [&](T half)
        { return static_cast<uint16_t>((signed_rank(static_cast<int16_t>(half)) ^ turn) - nans); };
        uint16_t key = key_of(value);
        while (next(update))
            key = max(key, key_of(update));
        return static_cast<T>(signed_rank(static_cast<int16_t>((key + nans) ^ turn)));
    }
    else
    {
        while (next(update))
            value = Op::elements(value, update);
    }
    return value;
}

/// CombineBlocks for single elements. The value of a cell stays in a register for as long as its offset repeats.
template <typename Op>
[[gnu::noinline]] void combine_runs(uint8_t *table, const uint64_t *offsets, const uint8_t *stream,
                                    const uint64_t *sources, size_t count)
{
    using T  = typename Op::Type;
    size_t i = 0;
    while (i < count)
    {
        const uint64_t offset = offsets[i];
        const auto     next   = [&](T &update)
        {
            if (i == count || offsets[i] != offset)
                return false;
            update = load<T>(stream + sources[i++]);
            return true;
        };
        store(table + offset, combine_run<Op>(load<T>(table + offset), next));
    }
}
}}}} // namespace arm_compute::sheaf::cpu
