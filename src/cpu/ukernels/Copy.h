/// \file
/// Copies of one block. A ragged length is two moves that overlap, so no byte outside the block is touched.
#pragma once

#include "src/cpu/ukernels/Vector.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// `Bytes` is a power of two.
template <size_t Bytes>
SHEAF_INLINE void copy_exactly(uint8_t *to, const uint8_t *from)
{
    if constexpr (Bytes <= vector_bytes)
    {
        store(to, load<Vector<uint8_t, Bytes>>(from));
    }
    else
    {
        // Both loads come first, so that NEON gets one load pair and one store pair.
        for (size_t at = 0; at < Bytes; at += 2 * vector_bytes)
        {
            const auto first  = load<Vector<uint8_t>>(from + at);
            const auto second = load<Vector<uint8_t>>(from + at + vector_bytes);
            store(to + at, first);
            store(to + at + vector_bytes, second);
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
}}} // namespace arm_compute::sheaf::cpu
