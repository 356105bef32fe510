// As in RankTile.cpp, but the words are the floats themselves, with positions in their lowest bits. They go from the
// rows to the network without a stop in memory.
//
// The price is that tied negative words are in the wrong order, and that an infinity turns into a NaN. Any lane that
// has met a NaN, or whose leaders are not all apart, is left to the caller.
#include "src/cpu/ukernels/topk/Network.h"
#include "src/cpu/ukernels/topk/Orders.h"
#include "src/cpu/ukernels/topk/Squares.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Bits   = Vector<uint32_t>;
using Floats = Vector<float>;
using Order  = ByValue<ByKey<uint32_t, true>, true>;

constexpr uint32_t sign   = 0x80000000;
constexpr size_t   square = side<float>;

/// Loads `Lines` positions of a vector of rows. `tag` has the first position, and the sign if that is to be flipped.
template <size_t Lines, bool RowsAreDense>
SHEAF_INLINE void load_words(Floats *words, const uint8_t *from, size_t step, Bits mask, Bits tag)
{
    if constexpr (RowsAreDense)
    {
#pragma GCC unroll 4
        for (size_t first = 0; first < Lines; first += square)
        {
            load_squares(words + first, from + first * sizeof(float), step);
        }
    }
#pragma GCC unroll 16
    for (size_t line = 0; line < Lines; ++line)
    {
        const Bits     bits   = RowsAreDense ? bit_cast<Bits>(words[line]) : load<Bits>(from + line * step);
        const uint32_t offset = RowsAreDense ? line / square * square : line;
        words[line]           = bit_cast<Floats>((bits | mask) ^ (tag + offset));
    }
    if constexpr (RowsAreDense)
    {
#pragma GCC unroll 4
        for (size_t first = 0; first < Lines; first += square)
        {
            transpose_in_place(words + first);
        }
    }
}

template <size_t Places, bool RowsAreDense>
SHEAF_INLINE uint32_t rank_rows(size_t *positions, const uint8_t *from, size_t step, size_t length, size_t k, Bits tag)
{
    constexpr uint32_t lines = Places < square ? square : Places;
    const size_t       along = RowsAreDense ? sizeof(float) : step;
    const auto         mask  = position_mask<Bits>(length);
    const auto         least = splat<Floats>(-__builtin_inff());

    Floats                  words[lines];
    Floats                  seen{};
    Leaders<Places, Floats> leaders;
    const auto              read = [&]() SHEAF_INLINE_LAMBDA
    {
        load_words<lines, RowsAreDense>(words, from, step, mask, tag);
        seen =
            Order::watch(seen, tree<lines>([&](size_t line) SHEAF_INLINE_LAMBDA { return words[line]; }, Order::watch));
    };

    // A ragged length makes the first two reads overlap.
    const size_t head = (length - 1) % lines + 1;
    read();
    if (head != lines)
    {
#pragma GCC unroll 16
        for (size_t line = 1; line < lines; ++line)
        {
            words[line] = line < head ? words[line] : least;
        }
    }
    leaders.start(words, least);
    if constexpr (Places < lines)
    {
        leaders.add(words + Places);
    }
    const uint8_t *next_rows = from + lanes_of<float> * step;
    from += head * along;
    tag += static_cast<uint32_t>(head);
    for (size_t left = length - head; left != 0; left -= lines, from += lines * along, tag += lines)
    {
        if constexpr (RowsAreDense)
        {
            prefetch_lines<lines * vector_bytes / cache_line>(next_rows);
            next_rows += lines * vector_bytes;
        }
        read();
        leaders.add(words);
        if constexpr (Places < lines)
        {
            leaders.add(words + Places);
        }
    }

    Bits best[Places + 1];
    leaders.store_to(best);
    // The sign tells nothing, because the two zeros tie.
    const Bits apart = write_positions(positions, best, k, mask, ~mask & ~sign);
    return lanes_where((apart == 0) | Order::spoilt_lanes(leaders.words[0], seen));
}

template <size_t Places, bool RowsAreDense>
uint32_t rank_float_tile(size_t *positions, const uint8_t *tile, size_t step, size_t length, size_t k,
                         const KeyRule &rule)
{
    if (!denormals_compare())
    {
        return (1U << tile_width) - 1;
    }
    const Bits columns = RowsAreDense ? lane_numbers<Bits>() % uint32_t{square} : Bits{};
    const Bits tag     = columns | (static_cast<uint32_t>(rule.inversion) & sign);
    uint32_t   failed  = 0;
    for (size_t row = 0; row < tile_width; row += lanes_of<float>)
    {
        const uint8_t *const from = tile + row * (RowsAreDense ? step : sizeof(float));
        failed |= rank_rows<Places, RowsAreDense>(positions + row, from, step, length, k, tag) << row;
    }
    return failed;
}
} // namespace

template <>
KernelList<RankFloatTile> kernels<RankFloatTile, this_isa>()
{
    // The portable path does without, to keep the library small.
    if constexpr (this_isa == Isa::portable)
    {
        return {};
    }
    static constexpr MicroKernel<RankFloatTile> list[] = {
        {"rank_float_rows_2", {2, true}, rank_float_tile<2, true>},
        {"rank_float_rows_4", {4, true}, rank_float_tile<4, true>},
        {"rank_float_rows_8", {8, true}, rank_float_tile<8, true>},
        {"rank_float_rows_16", {16, true}, rank_float_tile<16, true>},
        {"rank_float_columns_2", {2, false}, rank_float_tile<2, false>},
        {"rank_float_columns_4", {4, false}, rank_float_tile<4, false>},
        {"rank_float_columns_8", {8, false}, rank_float_tile<8, false>},
        {"rank_float_columns_16", {16, false}, rank_float_tile<16, false>},
    };
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
