// The copy loop of every gather, compiled for each class of block size so that a small block is a load and a store.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/gather/Jobs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Mode = MoveBlocks::Mode;

constexpr size_t large = MoveBlocks::largest_unrolled + 1;

alignas(cache_line) constexpr uint8_t zeros[MoveBlocks::largest_unrolled] = {};

template <size_t Size>
SHEAF_INLINE void copy_block(uint8_t *to, const uint8_t *from, size_t block)
{
    if constexpr (Size == large)
    {
        for (size_t at = 0; at + cache_line < block; at += cache_line)
        {
            copy_exactly<cache_line>(to + at, from + at);
        }
        copy_exactly<cache_line>(to + block - cache_line, from + block - cache_line);
    }
    else if constexpr ((Size & (Size - 1)) == 0)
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
    const uint64_t *end = offsets + count;
#pragma GCC unroll 4
    for (; offsets != end; ++offsets, dst += dst_step)
    {
        copy_block<Size>(dst, table + *offsets, block);
    }
}

template <size_t Size>
void move_far(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count, size_t block)
{
    const size_t ahead = min(count, max<size_t>(1, 2048 / max(block, cache_line)));
    for (size_t i = 0; i < count - ahead; ++i, dst += dst_step)
    {
        prefetch_block(table + offsets[i + ahead], min<size_t>(block, 1024));
        copy_block<Size>(dst, table + offsets[i], block);
    }
    move_near<Size>(dst, dst_step, table, offsets + count - ahead, ahead, block);
}

template <size_t Size>
void move_with_holes(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count,
                     size_t block)
{
    for (size_t i = 0; i < count; ++i, dst += dst_step)
    {
        if (Size == large && offsets[i] == hole)
        {
            std::memset(dst, 0, block);
        }
        else
        {
            copy_block<Size>(dst, offsets[i] == hole ? zeros : table + offsets[i], block);
        }
    }
}
} // namespace

template <>
KernelList<MoveBlocks> kernels<MoveBlocks, this_isa>()
{
#define SHEAF_ENTRIES(name, size)                                                                                      \
    {"move_" name, {size, Mode::near}, move_near<size>}, {"move_" name "_far", {size, Mode::far}, move_far<size>},     \
    {                                                                                                                  \
        "move_" name "_holes", {size, Mode::holes}, move_with_holes<size>                                              \
    }
    static constexpr MicroKernel<MoveBlocks> list[] = {
        SHEAF_ENTRIES("1", 1),          SHEAF_ENTRIES("2", 2),         SHEAF_ENTRIES("3", 3),
        SHEAF_ENTRIES("4", 4),          SHEAF_ENTRIES("5_to_7", 5),    SHEAF_ENTRIES("8", 8),
        SHEAF_ENTRIES("9_to_15", 9),    SHEAF_ENTRIES("16", 16),       SHEAF_ENTRIES("17_to_31", 17),
        SHEAF_ENTRIES("32", 32),        SHEAF_ENTRIES("33_to_63", 33), SHEAF_ENTRIES("64", 64),
        SHEAF_ENTRIES("65_to_127", 65), SHEAF_ENTRIES("128", 128),     SHEAF_ENTRIES("large", large),
    };
#undef SHEAF_ENTRIES
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
