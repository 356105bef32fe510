/// \file
/// The loops over a list of blocks, for any way to combine two of them.
#pragma once

#include "src/cpu/ukernels/Copy.h"
#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// A cache line in registers of `Bytes` each.
template <size_t Bytes>
struct CacheLine
{
    static constexpr size_t count = cache_line / Bytes;

    [[gnu::always_inline]] explicit CacheLine(const uint8_t *from)
    {
#if defined(SHEAF_ISA_NEON)
        registers = vld1q_u8_x4(from);
#else
#pragma GCC unroll 4
        for (size_t part = 0; part < count; ++part)
        {
            registers.val[part] = load<Vector<uint8_t, Bytes>>(from + part * Bytes);
        }
#endif
    }

    [[gnu::always_inline]] void store_to(uint8_t *to) const
    {
#if defined(SHEAF_ISA_NEON)
        vst1q_u8_x4(to, registers);
#else
#pragma GCC unroll 4
        for (size_t part = 0; part < count; ++part)
        {
            store(to + part * Bytes, registers.val[part]);
        }
#endif
    }

#if defined(SHEAF_ISA_NEON)
    uint8x16x4_t registers;
#else
    struct
    {
        Vector<uint8_t, Bytes> val[count];
    } registers;
#endif
};

template <typename Op>
SHEAF_INLINE CacheLine<Op::widest> combined_line(const uint8_t *cell, const uint8_t *update)
{
    if constexpr (Op::function == FUNCTION_UPDATE)
        return CacheLine<Op::widest>(update);
    CacheLine<Op::widest>       line(cell);
    const CacheLine<Op::widest> other(update);
#pragma GCC unroll 4
    for (size_t part = 0; part < line.count; ++part)
    {
        line.registers.val[part] = Op::vectors(line.registers.val[part], other.registers.val[part]);
    }
    return line;
}

/// Blocks from one to two of `Part`, an integer. The two overlap. Both are computed before either is stored, so the
/// elements in the overlap are combined once, and only written twice.
template <typename Op, typename Part>
SHEAF_INLINE void combine_ends(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                               size_t count, size_t block)
{
    const size_t last = block - sizeof(Part);
    for (size_t i = 0; i < count; ++i)
    {
        uint8_t       *cell   = table + offsets[i];
        const uint8_t *update = stream + sources[i];
        const auto both = [last](const uint8_t *at) { return Vector<Part, 2>{load<Part>(at), load<Part>(at + last)}; };
        const auto ends = Op::vectors(both(cell), both(update));
        store<Part>(cell, ends[0]);
        store<Part>(cell + last, ends[1]);
    }
}

/// Blocks of 16 bytes or more. The end overlaps in the same way.
template <typename Op>
SHEAF_INLINE void combine_vectors(uint8_t *table, const uint64_t *offsets, const uint8_t *stream,
                                  const uint64_t *sources, size_t count, size_t block)
{
    using Part        = Vector<uint8_t, 16>;
    const size_t last = block - sizeof(Part);
    for (size_t i = 0; i < count; ++i)
    {
        uint8_t       *cell   = table + offsets[i];
        const uint8_t *update = stream + sources[i];
        const Part     end    = Op::vectors(load<Part>(cell + last), load<Part>(update + last));
        for (size_t at = 0; at < last; at += sizeof(Part))
        {
            store(cell + at, Op::vectors(load<Part>(cell + at), load<Part>(update + at)));
        }
        store(cell + last, end);
    }
}

/// Blocks of a cache line or more, again with an overlapping end. Each asks for a later one. On x86 it does so line by
/// line, which keeps the most misses in flight. Arm cores follow a stream by themselves once it has begun, so there it
/// asks only for the start.
template <typename Op>
SHEAF_INLINE void combine_lines(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                                size_t count, size_t block)
{
    constexpr bool asks_for_each_line = this_isa != Isa::neon;
    // A long block asks for a later part of itself: a whole block ahead would be out of the cache again by its turn.
    const size_t lead  = block > 8 * prefetch_distance ? prefetch_distance : 0;
    const size_t ahead = lead != 0 ? 0 : 1 + 2 * prefetch_distance / block;
    const size_t last  = block - cache_line;
    for (size_t i = 0; i < count; ++i)
    {
        const size_t   later        = min(i + ahead, count - 1);
        const uint8_t *later_cell   = table + offsets[later];
        const uint8_t *later_update = stream + sources[later];
        uint8_t       *cell         = table + offsets[i];
        const uint8_t *update       = stream + sources[i];
        uint8_t *const last_line    = cell + last;
        const auto     end          = combined_line<Op>(last_line, update + last);
        const auto     next_line    = [&]() __attribute__((always_inline))
        {
            if constexpr (asks_for_each_line)
            {
                prefetch<true>(later_cell, lead);
                prefetch(later_update, lead);
                later_cell += cache_line;
                later_update += cache_line;
            }
            else
            {
                // So that the compiler steps them within the loads and stores.
                cell   = in_register(cell);
                update = in_register(update);
            }
            combined_line<Op>(cell, update).store_to(cell);
            cell += cache_line;
            update += cache_line;
        };
        prefetch<true>(later_cell, block - 1);
        prefetch(later_update, block - 1);
        if constexpr (!asks_for_each_line)
        {
            prefetch<true>(later_cell, 0);
            prefetch<true>(later_cell, min(last, cache_line));
            prefetch<true>(later_cell, min(last, 2 * cache_line));
            prefetch(later_update, 0);
        }
        // malloc() aligns to 16 bytes, and then every other 32-byte vector would straddle two lines.
        size_t left = block;
        if (Op::widest > 16 && block >= 8 * cache_line && (reinterpret_cast<uintptr_t>(cell) & 16U) != 0)
        {
            using Part = Vector<uint8_t, 16>;
            store(cell, Op::vectors(load<Part>(cell), load<Part>(update)));
            cell += sizeof(Part);
            update += sizeof(Part);
            left -= sizeof(Part);
        }
        if ((left - 1) / cache_line % 2 != 0)
        {
            next_line();
        }
        while (cell < last_line)
        {
            next_line();
            next_line();
        }
        if constexpr (asks_for_each_line)
        {
            __builtin_prefetch(later_cell, 1);
            __builtin_prefetch(later_update);
        }
        end.store_to(last_line);
    }
}
}}}} // namespace arm_compute::sheaf::cpu
