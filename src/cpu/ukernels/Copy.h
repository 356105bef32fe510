/// \file
/// Copies of one block. A ragged length is two moves that overlap, so no byte outside the block is touched.
#pragma once

#include "src/cpu/ukernels/Vector.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Work that waits for memory gains nothing from 512-bit vectors, and even a few of them cost a Skylake Xeon a fifth of
/// its speed. So such micro-kernels leave their AVX-512 list empty, and AVX2's serve.
constexpr size_t move_bytes = vector_bytes < 32 ? vector_bytes : 32;

/// How far ahead of a stream to prefetch. Half or twice this measures about the same.
constexpr size_t prefetch_distance = 1024;

template <size_t Bytes>
SHEAF_INLINE void copy_exactly(uint8_t *to, const uint8_t *from)
{
    if constexpr (Bytes < 32)
    {
        std::memcpy(to, from, Bytes);
    }
#if defined(SHEAF_ISA_NEON)
    else if constexpr (Bytes % cache_line == 0)
    {
#pragma GCC unroll 4
        for (size_t at = 0; at < Bytes; at += cache_line)
            vst1q_u8_x4(to + at, vld1q_u8_x4(from + at));
    }
#endif
    else
    {
        static_assert(Bytes % 32 == 0);
#pragma GCC unroll 8
        for (size_t at = 0; at < Bytes; at += 32)
        {
            // Of memcpy(), GCC makes a load pair and a store pair for Arm, but only moves of 16 bytes for AVX2.
            if constexpr (move_bytes == 32)
                store(to + at, load<Vector<uint8_t, move_bytes>>(from + at));
            else
                std::memcpy(to + at, from + at, 32);
        }
    }
}

/// Copies from `Bytes` to 2 * `Bytes` bytes.
template <size_t Bytes>
SHEAF_INLINE void copy_ends(uint8_t *to, const uint8_t *from, size_t size)
{
    copy_exactly<Bytes>(to, from);
    copy_exactly<Bytes>(to + size - Bytes, from + size - Bytes);
}

/// Copies a cache line, and moves both pointers past it.
SHEAF_INLINE void copy_next_line(uint8_t *&to, const uint8_t *&from)
{
#if defined(SHEAF_ISA_NEON)
    // Hiding the pointers makes the compiler step them within the loads and stores.
    asm volatile("" : "+r"(to), "+r"(from));
#endif
    copy_exactly<cache_line>(to, from);
    to += cache_line;
    from += cache_line;
}

/// Copies any number of bytes from 1 on, without a call.
SHEAF_INLINE void copy_any(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= 32)
    {
        for (; size >= 4 * cache_line; size -= 4 * cache_line)
        {
#pragma GCC unroll 4
            for (size_t line = 0; line < 4; ++line)
                copy_next_line(to, from);
        }
        if (size == 0)
            return;
        for (; size > 32; size -= 32, to += 32, from += 32)
            copy_exactly<32>(to, from);
        copy_exactly<32>(to + size - 32, from + size - 32);
    }
    else if (size >= 16)
        copy_ends<16>(to, from, size);
    else if (size >= 8)
        copy_ends<8>(to, from, size);
    else if (size >= 4)
        copy_ends<4>(to, from, size);
    else if (size >= 2)
        copy_ends<2>(to, from, size);
    else
        *to = *from;
}

/// malloc() aligns to 16 bytes, so every other store of 32 would straddle two lines. This moves the bytes before those.
SHEAF_INLINE void align_stores(uint8_t *&to, const uint8_t *&from)
{
    if (const size_t skew = (0 - reinterpret_cast<uintptr_t>(to)) % move_bytes; move_bytes == 32 && skew != 0)
    {
        copy_exactly<move_bytes>(to, from);
        to += skew;
        from += skew;
    }
}

/// Copies more than two lines. memcpy() would take string moves, which are slower on Zen 3, and ten times so if the
/// destination lies just past the source within a page.
SHEAF_INLINE void copy_long(uint8_t *to, const uint8_t *from, size_t size)
{
    uint8_t *const end = to + size;
    align_stores(to, from);
    copy_any(to, from, static_cast<size_t>(end - to));
}

constexpr size_t shortest_stream = 8 * cache_line;

/// Copies at least `shortest_stream` bytes with no prefetch: Arm cores follow so long a stream by themselves.
SHEAF_INLINE void copy_stream(uint8_t *to, const uint8_t *from, size_t size)
{
    uint8_t *const       last_to   = to + size - shortest_stream;
    const uint8_t *const last_from = from + size - shortest_stream;
    const auto           copy_run  = [&]() __attribute__((always_inline))
    {
#pragma GCC unroll 8
        for (size_t line = 0; line < shortest_stream / cache_line; ++line)
            copy_next_line(to, from);
    };
    while (to < last_to)
        copy_run();
    to   = last_to;
    from = last_from;
    copy_run();
}

/// A prefetch never faults, so its address may lie outside the tensor. It is formed as an integer, which may too.
template <bool ForWriting = false>
SHEAF_INLINE void prefetch(const uint8_t *base, size_t offset)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void *>(reinterpret_cast<uintptr_t>(base) + offset), ForWriting);
}

template <size_t Bytes, bool ForWriting = false>
SHEAF_INLINE void prefetch_lines(const uint8_t *base, size_t offset)
{
#pragma GCC unroll 8
    for (size_t at = 0; at < Bytes; at += cache_line)
        prefetch<ForWriting>(base, offset + at);
}

/// For lines that will be overwritten whole. x86 reads them first in any case; Arm cores stream such stores past the
/// cache unless the lines are asked for.
template <size_t Bytes>
SHEAF_INLINE void prefetch_output([[maybe_unused]] const uint8_t *base, [[maybe_unused]] size_t offset)
{
#if !defined(__aarch64__)
    prefetch_lines<Bytes, true>(base, offset);
#endif
}

/// Asks for every cache line of a block.
template <bool ForWriting = false>
SHEAF_INLINE void prefetch_block(const uint8_t *block, size_t size)
{
    for (size_t at = 0; at < size; at += cache_line)
    {
        __builtin_prefetch(block + at, ForWriting);
    }
    __builtin_prefetch(block + size - 1, ForWriting);
}

/// Copies at least two cache lines. For each line it asks for one of `next`, which is the source to come, and for one
/// further along the destination: a core keeps more misses in flight this way than its own prefetchers do.
SHEAF_INLINE void copy_prefetching(uint8_t *to, const uint8_t *from, size_t size, const uint8_t *next)
{
    uint8_t *const       last_to   = to + size - cache_line;
    const uint8_t *const last_from = from + size - cache_line;
    const auto           to_next   = reinterpret_cast<uintptr_t>(next) - reinterpret_cast<uintptr_t>(from);
    const auto           copy_line = [&]
    {
        copy_next_line(to, from);
        prefetch(from, to_next);
        prefetch_output<cache_line>(to, prefetch_distance);
    };
    prefetch(next, 0);
    align_stores(to, from);
    const uint8_t *const last_pair = last_to - cache_line;
    while (to < last_pair)
    {
        copy_line();
        copy_line();
    }
    if (to < last_to)
        copy_line();
    prefetch(next, size - 1);
    prefetch_output<cache_line>(to, prefetch_distance + cache_line);
    copy_exactly<cache_line>(last_to, last_from);
}
}}} // namespace arm_compute::sheaf::cpu
