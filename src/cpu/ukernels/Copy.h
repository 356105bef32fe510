/// \file
/// Copies of one block. A ragged length is two moves that overlap, so no byte outside the block is touched.
#pragma once

#include "src/cpu/ukernels/Vector.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Copies wait for memory, so 512-bit moves gain nothing, and they lower the clock of some Xeons.
constexpr size_t move_bytes = vector_bytes < 32 ? vector_bytes : 32;

/// How far ahead of a stream to prefetch. Half or twice this measures about the same.
constexpr size_t prefetch_distance = 1024;

template <size_t Bytes>
SHEAF_INLINE void copy_exactly(uint8_t *to, const uint8_t *from)
{
    if constexpr (Bytes <= move_bytes)
    {
        std::memcpy(to, from, Bytes);
    }
    else
    {
        static_assert(Bytes % (2 * move_bytes) == 0);
        // Both loads come first, so that NEON gets one load pair and one store pair.
#pragma GCC unroll 4
        for (size_t at = 0; at < Bytes; at += 2 * move_bytes)
        {
            const auto first  = load<Vector<uint8_t, move_bytes>>(from + at);
            const auto second = load<Vector<uint8_t, move_bytes>>(from + at + move_bytes);
            store(to + at, first);
            store(to + at + move_bytes, second);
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

/// A prefetch never faults, so its address may lie outside the tensor. It is formed as an integer, which may too.
template <bool ForWriting = false>
SHEAF_INLINE void prefetch(const uint8_t *base, size_t offset)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void *>(reinterpret_cast<uintptr_t>(base) + offset), ForWriting);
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
    const auto copy_line = [&](size_t at)
    {
        prefetch(next, at);
        prefetch<true>(to, at + prefetch_distance);
        copy_exactly<cache_line>(to + at, from + at);
    };
    // After the first line, stores are aligned.
    size_t at = (0 - reinterpret_cast<uintptr_t>(to)) % move_bytes;
    if (at != 0)
    {
        copy_exactly<move_bytes>(to, from);
    }
    for (; at + 2 * cache_line <= size; at += 2 * cache_line)
    {
        copy_line(at);
        copy_line(at + cache_line);
    }
    if (at + cache_line < size)
    {
        copy_line(at);
    }
    if (at < size)
    {
        copy_line(size - cache_line);
    }
    prefetch(next, size - 1);
}
}}} // namespace arm_compute::sheaf::cpu
