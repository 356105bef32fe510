// The copy loop of a gather, compiled for each class of block size so that a small block is a load and a store.
#include "src/cpu/ukernels/Streaming.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
using Mode = MoveBlocks::Mode;

constexpr size_t large = MoveBlocks::largest_unrolled + 1;

alignas(cache_line) constexpr uint8_t zeros[MoveBlocks::largest_unrolled] = {};

constexpr bool is_exact(size_t size_class)
{
    return (size_class & (size_class - 1)) == 0;
}

template <size_t Size>
SHEAF_INLINE void copy_block(uint8_t *to, const uint8_t *from, size_t block)
{
    if constexpr (Size == large)
    {
        copy_long(to, from, block);
    }
    else if constexpr (is_exact(Size))
    {
        copy_exactly<Size>(to, from);
    }
    else
    {
        copy_ends<Size - 1>(to, from, block);
    }
}

template <size_t Size>
void move_near(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count, size_t block)
{
    constexpr size_t group = Size <= 32 ? 4 : 1;
    for (; count >= group; count -= group, offsets += group)
    {
#pragma GCC unroll 4
        for (size_t i = 0; i < group; ++i, dst += dst_step)
        {
            copy_block<Size>(dst, table + offsets[i], block);
        }
    }
    for (; count > 0; --count, ++offsets, dst += dst_step)
    {
        copy_block<Size>(dst, table + *offsets, block);
    }
}

template <size_t Size>
void move_far(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count, size_t block)
{
    // In memory from malloc(), a block of a power of two may lie in one more line, as those of other sizes do.
    if constexpr (is_exact(Size) && Size >= cache_line / 2)
    {
        if (reinterpret_cast<uintptr_t>(table) % min(Size, cache_line) != 0)
            return move_far<Size / 2 + 1>(dst, dst_step, table, offsets, count, block);
    }
    const size_t size = is_exact(Size) ? Size : block;
    const auto   ask  = [&](size_t i)
    {
        prefetch(table, offsets[i]);
        if (Size > cache_line)
        {
            prefetch(table, offsets[i] + cache_line);
        }
        if (!is_exact(Size))
        {
            prefetch(table, offsets[i] + size - 1);
        }
    };
    const size_t ahead = min(count, 2 * prefetch_distance / max(Size, cache_line));
    for (size_t i = 0; i < ahead; ++i)
        ask(i);
#pragma GCC unroll 2
    for (const uint64_t *end = offsets + count - ahead; offsets != end; ++offsets, dst += dst_step)
    {
        ask(ahead);
        if (Size > 8)
            prefetch_output<Size>(dst, prefetch_distance);
        copy_block<Size>(dst, table + *offsets, size);
    }
    move_near<Size>(dst, dst_step, table, offsets, ahead, block);
}

template <>
void move_far<large>(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count,
                     size_t block)
{
    constexpr size_t distance = 2 * prefetch_distance;
    if (block <= distance)
    {
        const size_t ahead = distance / block;
        for (size_t i = 1; i < min(ahead, count); ++i)
        {
            prefetch_block(table + offsets[i], block);
        }
        for (size_t i = 0; i < count; ++i, dst += dst_step)
        {
            copy_prefetching(dst, table + offsets[i], block, table + offsets[min(i + ahead, count - 1)]);
        }
        return;
    }
    if constexpr (this_isa == Isa::neon)
    {
        // The hardware takes over once a stream has begun.
        for (size_t i = 0; i < count; ++i, dst += dst_step)
        {
            prefetch_lines<4 * cache_line>(table, offsets[min(i + 1, count - 1)]);
            copy_stream(dst, table + offsets[i], block);
        }
        return;
    }
    // The head of a long block asks for its own tail, and the tail for the head of the next.
    const size_t head = max(block - distance, 2 * cache_line);
    const size_t tail = block - head;
    for (size_t i = 0; i < count; ++i, dst += dst_step)
    {
        const uint8_t *from = table + offsets[i];
        copy_prefetching(dst, from, head, from + tail);
        copy_prefetching(dst + head, from + head, tail, table + offsets[min(i + 1, count - 1)]);
    }
}

#if defined(SHEAF_ISA_AVX2)
void move_streaming(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count,
                    size_t block)
{
    // The line that two blocks share must be read after all, which only a long block can make up for.
    constexpr size_t shortest_ragged = 1024;
    const bool       is_ragged       = bytes_to_line(dst) != 0 || (dst_step | block) % cache_line != 0;
    if (!streaming_pays() || (is_ragged && block < shortest_ragged))
    {
        return move_far<large>(dst, dst_step, table, offsets, count, block);
    }
    // Each line asks for the one that is a fixed distance on, in its own block or in a later one.
    constexpr size_t distance = 4 * prefetch_distance;
    const size_t     ahead    = max<size_t>(distance / block, 1);
    const size_t     reach    = min(distance, block);
    for (size_t i = 0; i < count; ++i, dst += dst_step)
    {
        const uint8_t *from  = table + offsets[i];
        const uint8_t *later = table + offsets[min(i + ahead, count - 1)];
        size_t         at    = bytes_to_line(dst);
        if (at != 0)
        {
            copy_any(dst, from, at);
        }
        for (; at + cache_line <= block; at += cache_line)
        {
            __builtin_prefetch(at + reach < block ? from + at + reach : later + (at + reach - block));
            stream_line(dst + at, from + at);
        }
        if (at != block)
        {
            copy_any(dst + at, from + at, block - at);
        }
    }
    finish_streaming();
}
#endif

template <size_t Size>
void move_with_holes(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count,
                     size_t block)
{
    // Holes fall anywhere, so the source is selected without a branch.
    const uint8_t *const bases[] = {table, zeros};
    for (size_t i = 0; i < count; ++i, dst += dst_step)
    {
        const uint64_t is_hole = offsets[i] == hole ? 1 : 0;
        if (Size == large && is_hole != 0)
        {
            std::memset(dst, 0, block);
        }
        else
        {
            copy_block<Size>(dst, bases[is_hole] + (offsets[i] + is_hole), block);
        }
    }
}
} // namespace
#endif

template <>
KernelList<MoveBlocks> kernels<MoveBlocks, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
#define SHEAF_ENTRIES(name, size)                                                                                      \
    {"move_" name, {size, Mode::near}, move_near<size>}, {"move_" name "_far", {size, Mode::far}, move_far<size>},     \
    {                                                                                                                  \
        "move_" name "_holes", {size, Mode::holes}, move_with_holes<size>                                              \
    }
    static constexpr MicroKernel<MoveBlocks> list[] = {
        SHEAF_ENTRIES("1", 1),
        SHEAF_ENTRIES("2", 2),
        SHEAF_ENTRIES("3", 3),
        SHEAF_ENTRIES("4", 4),
        SHEAF_ENTRIES("5_to_7", 5),
        SHEAF_ENTRIES("8", 8),
        SHEAF_ENTRIES("9_to_15", 9),
        SHEAF_ENTRIES("16", 16),
        SHEAF_ENTRIES("17_to_31", 17),
        SHEAF_ENTRIES("32", 32),
        SHEAF_ENTRIES("33_to_63", 33),
        SHEAF_ENTRIES("64", 64),
        SHEAF_ENTRIES("65_to_127", 65),
        SHEAF_ENTRIES("128", 128),
        SHEAF_ENTRIES("large", large),
#if defined(SHEAF_ISA_AVX2)
        {"move_large_streaming", {large, Mode::streaming}, move_streaming},
#endif
    };
#undef SHEAF_ENTRIES
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
