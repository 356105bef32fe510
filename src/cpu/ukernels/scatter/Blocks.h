/// \file
/// The loops over a list of blocks, for any way to combine two of them.
#pragma once

#include "src/cpu/ukernels/Vector.h"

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
    CacheLine<Op::widest>       line(cell);
    const CacheLine<Op::widest> other(update);
#pragma GCC unroll 4
    for (size_t part = 0; part < line.count; ++part)
    {
        line.registers.val[part] = Op::vectors(line.registers.val[part], other.registers.val[part]);
    }
    return line;
}

/// Blocks of at least `Bytes`. A ragged end overlaps the vector before it. It is computed first and stored last, so the
/// elements in the overlap are combined once and only written twice.
template <typename Op, size_t Bytes>
SHEAF_INLINE void combine_vectors(uint8_t *table, const uint64_t *offsets, const uint8_t *stream,
                                  const uint64_t *sources, size_t count, size_t block)
{
    using Part        = Vector<uint8_t, Bytes>;
    const size_t last = block - Bytes;
    for (size_t i = 0; i < count; ++i)
    {
        uint8_t       *cell   = table + offsets[i];
        const uint8_t *update = stream + sources[i];
        const Part     end    = Op::vectors(load<Part>(cell + last), load<Part>(update + last));
        for (size_t at = 0; at < last; at += Bytes)
        {
            store(cell + at, Op::vectors(load<Part>(cell + at), load<Part>(update + at)));
        }
        store(cell + last, end);
    }
}

/// Blocks of at least a cache line, with ends as above. With each line, one of a later block is asked for.
template <typename Op>
SHEAF_INLINE void combine_lines(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                                size_t count, size_t block)
{
    constexpr size_t bytes_ahead = 2048;
    const size_t     ahead       = 1 + bytes_ahead / block;
    const size_t     last        = block - cache_line;
    for (size_t i = 0; i < count; ++i)
    {
        const size_t   later        = min(i + ahead, count - 1);
        const uint8_t *later_cell   = table + offsets[later];
        const uint8_t *later_update = stream + sources[later];
        uint8_t       *cell         = table + offsets[i];
        const uint8_t *update       = stream + sources[i];
        const auto     end          = combined_line<Op>(cell + last, update + last);
        for (size_t at = 0; at < last; at += cache_line)
        {
            __builtin_prefetch(later_cell + at, 1);
            __builtin_prefetch(later_update + at);
            combined_line<Op>(cell + at, update + at).store_to(cell + at);
        }
        __builtin_prefetch(later_cell + block - 1, 1);
        __builtin_prefetch(later_update + block - 1);
        end.store_to(cell + last);
    }
}
}}}} // namespace arm_compute::sheaf::cpu
