// Small blocks in one pass: a load, a comparison, a load and a store each. No instruction set improves on this: NEON
// has no gather, and x86's measured two to three times slower on a Skylake Xeon. So these are in the portable set, but
// for blocks of a cache line, which gain from wider moves.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/gather/Specs.h"
#include "src/cpu/ukernels/index/Scalar.h"

#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
using Form = PickDirectly::Form;

/// The register that holds a block of up to 16 bytes.
template <size_t Block>
using Word = std::conditional_t<
    Block == 1, uint8_t,
    std::conditional_t<
        Block == 2, uint16_t,
        std::conditional_t<Block == 4, uint32_t, std::conditional_t<Block == 8, uint64_t, Vector<uint8_t, 16>>>>>;

/// Loads come before stores, for the sake of in-order cores.
template <Form form, size_t Block, size_t Count>
SHEAF_INLINE void move_group(uint8_t *dst, const uint8_t *table, const uint64_t *positions, size_t stride)
{
    const auto source = [&](size_t i)
    { return form == Form::list ? table + positions[i] * Block : advanced(table, positions[i], stride) + i * Block; };
    if constexpr ((Block & (Block - 1)) == 0 && Block <= 16)
    {
        Word<Block> values[Count];
#pragma GCC unroll 4
        for (size_t i = 0; i < Count; ++i)
            values[i] = load<Word<Block>>(source(i));
#pragma GCC unroll 4
        for (size_t i = 0; i < Count; ++i)
            store(dst + i * Block, values[i]);
    }
    else
    {
#pragma GCC unroll 4
        for (size_t i = 0; i < Count; ++i)
            copy_exactly<Block>(dst + i * Block, in_register(source(i)));
    }
}

/// Moves groups of four blocks for as long as their indices are plain, and returns whether that was all of them.
template <Form form, typename Index, size_t Block, size_t Count>
SHEAF_INLINE bool pick_groups(uint8_t *dst, const uint8_t *table, const uint8_t *indices, uint64_t limit, size_t stride)
{
#pragma GCC unroll 4
    for (size_t first = 0; first < Count; first += 4)
    {
        uint64_t positions[4];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; ++i)
            positions[i] = load<Index>(indices + (first + i) * sizeof(Index));
        if (__builtin_expect(!all_below<4>(positions, limit), 0))
            return false;
        move_group<form, Block, 4>(dst + first * Block, table + (form == Form::list ? 0 : first * Block), positions,
                                   stride);
    }
    return true;
}

/// Asks for `Count` blocks of a list. In memory from malloc(), large ones straddle two lines.
template <typename Index, size_t Block, size_t Count>
SHEAF_INLINE void ask_for_blocks(const uint8_t *table, const uint8_t *indices)
{
    const size_t last = Block >= cache_line / 2 && reinterpret_cast<uintptr_t>(table) % Block != 0 ? Block - 1 : 0;
    for (size_t byte = 0; byte <= last; byte += max<size_t>(last, 1))
    {
        asm volatile("" : "+r"(indices)); // Or all the indices would be held in registers for a second pass.
#pragma GCC unroll 16
        for (size_t i = 0; i < Count; ++i)
            prefetch(table + byte, load<Index>(indices + i * sizeof(Index)) * Block);
    }
}

/// Returns how many blocks are left.
template <Form form, typename Index, size_t Block>
SHEAF_INLINE size_t pick_row(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices,
                             size_t count)
{
    constexpr size_t round  = 16;
    const uint64_t   limit  = layout.axis.limit;
    const size_t     stride = layout.stride;

    const size_t ahead          = layout.index_ahead;
    const bool   asks_for_table = form == Form::list && (layout.table_pace != 0 || layout.looks_ahead);

    const auto skip = [&](size_t blocks) __attribute__((always_inline))
    {
        count -= blocks;
        dst += blocks * Block;
        table += form == Form::list ? 0 : blocks * Block;
        indices += blocks * sizeof(Index);
    };
    for (size_t next_table = layout.table_ahead; count >= round; skip(round))
    {
        prefetch_lines<round * sizeof(Index)>(indices, ahead);
        prefetch_output<round * Block>(dst, layout.dst_ahead);
        if (asks_for_table && layout.table_pace != 0)
        {
            prefetch_lines<2 * cache_line>(table, next_table);
            if (round * layout.table_pace > 2 * cache_line)
                prefetch_lines<2 * cache_line>(table, next_table + 2 * cache_line);
            next_table += round * layout.table_pace;
        }
        else if (asks_for_table && count >= 3 * round)
            ask_for_blocks<Index, Block, round>(table, indices + 2 * round * sizeof(Index));
        if (!pick_groups<form, Index, Block, round>(dst, table, indices, limit, stride))
            break;
    }
    while (count >= 4 && pick_groups<form, Index, Block, 4>(dst, table, indices, limit, stride))
        skip(4);
    // The end of the row, which begins early if an index is negative.
    for (const PlainAxis axis = layout.axis; count != 0; skip(1))
    {
        const uint64_t position = position_on(axis, load<Index>(indices));
        if (position >= limit)
            break;
        move_group<form, Block, 1>(dst, table, &position, stride);
    }
    return count;
}

template <Form form, typename Index, size_t Block>
size_t pick(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices, size_t count,
            size_t rows)
{
    for (size_t row = 1;; ++row, dst += layout.dst_step, table += layout.table_step, indices += layout.index_step)
    {
        const size_t left = pick_row<form, Index, Block>(layout, dst, table, indices, count);
        if (left != 0 || row == rows)
            return row * count - left;
    }
}

template <typename Index, typename Copy>
SHEAF_INLINE size_t pick_each(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices,
                              size_t count, size_t rows, const Copy &copy)
{
    const uint64_t limit  = layout.axis.limit;
    const size_t   stride = layout.stride;
    const size_t   block  = layout.block;
    for (size_t done = 0;; dst += layout.dst_step, table += layout.table_step, indices += layout.index_step)
    {
        const uint8_t *index = indices;
        uint8_t       *to    = dst;
        do // A row is never empty.
        {
            uint64_t position = load<Index>(index);
            if (__builtin_expect(position >= limit, 0))
                position = position_on(layout.axis, static_cast<Index>(position));
            if (position >= limit)
                return done + static_cast<size_t>(index - indices) / sizeof(Index);
            copy(to, table + position * stride, block);
            to += block;
            index += sizeof(Index);
        } while (index != indices + count * sizeof(Index));
        done += count;
        if (--rows == 0)
            return done;
    }
}

template <typename Index>
[[gnu::noinline]] size_t pick_few_of_any_size(const PickRows &layout, uint8_t *dst, const uint8_t *table,
                                              const uint8_t *indices, size_t count, size_t rows)
{
    return pick_each<Index>(layout, dst, table, indices, count, rows,
                            [](auto... arguments) { copy_any(arguments...); });
}

/// Blocks of about a line, the usual ones in a tiny call, have a loop that needs few registers.
template <typename Index>
size_t pick_few(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices, size_t count,
                size_t rows)
{
    if (layout.block < 32 || layout.block > 64)
        return pick_few_of_any_size<Index>(layout, dst, table, indices, count, rows);
    return pick_each<Index>(layout, dst, table, indices, count, rows,
                            [](auto... arguments) { copy_ends<32>(arguments...); });
}
} // namespace
#endif

template <>
KernelList<PickDirectly> kernels<PickDirectly, this_isa>()
{
#define SHEAF_ENTRY(form, bits, block)                                                                                 \
    {"pick_" #form "_" #block "_by_" #bits "bit",                                                                      \
     {Form::form, (bits) / 8, block},                                                                                  \
     pick<Form::form, uint##bits##_t, block>}
#define SHEAF_ENTRIES(form, block)                                                                                     \
    SHEAF_ENTRY(form, 8, block), SHEAF_ENTRY(form, 16, block), SHEAF_ENTRY(form, 32, block),                           \
        SHEAF_ENTRY(form, 64, block)
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_FEW(bits) {"pick_few_by_" #bits "bit", {Form::few, (bits) / 8, 0}, pick_few<uint##bits##_t>}
    // A tiny call notices the search, so its entries come first. Lists also serve short vectors, such as colours and
    // points.
    static constexpr MicroKernel<PickDirectly> list[] = {
        SHEAF_FEW(64),
        SHEAF_FEW(32),
        SHEAF_FEW(16),
        SHEAF_FEW(8),
        SHEAF_ENTRIES(list, 1),
        SHEAF_ENTRIES(list, 2),
        SHEAF_ENTRIES(list, 3),
        SHEAF_ENTRIES(list, 4),
        SHEAF_ENTRIES(list, 6),
        SHEAF_ENTRIES(list, 8),
        SHEAF_ENTRIES(list, 12),
        SHEAF_ENTRIES(list, 16),
        SHEAF_ENTRIES(columns, 1),
        SHEAF_ENTRIES(columns, 2),
        SHEAF_ENTRIES(columns, 4),
        SHEAF_ENTRIES(columns, 8),
    };
#undef SHEAF_FEW
    return list_of(list);
#elif !defined(SHEAF_ISA_AVX512)
    static constexpr MicroKernel<PickDirectly> list[] = {SHEAF_ENTRIES(list, 32), SHEAF_ENTRY(list, 32, 64),
                                                         SHEAF_ENTRY(list, 64, 64)};
    return list_of(list);
#else
    return {}; // See move_bytes.
#endif
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
}
}}} // namespace arm_compute::sheaf::cpu
