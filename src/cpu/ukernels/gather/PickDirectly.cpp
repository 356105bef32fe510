// Small blocks in one pass: a load, a comparison, a load and a store each. No instruction set improves on this: NEON
// has no gather, and x86's measured two to three times slower on a Skylake Xeon. So only the portable set has these.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/gather/Specs.h"
#include "src/cpu/ukernels/index/Scalar.h"

#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_PORTABLE)
namespace {
using Form = PickDirectly::Form;

/// The register that holds a block of up to 16 bytes.
template <size_t Block>
using Word = std::conditional_t<
    Block == 1, uint8_t,
    std::conditional_t<
        Block == 2, uint16_t,
        std::conditional_t<Block == 4, uint32_t, std::conditional_t<Block == 8, uint64_t, Vector<uint8_t, 16>>>>>;

/// Moves `Count` blocks if all their indices are plain. Loads come before stores, for the sake of in-order cores.
template <Form form, typename Index, size_t Block, size_t Count>
SHEAF_INLINE bool pick_group(uint8_t *dst, const uint8_t *table, const uint8_t *indices, uint64_t limit, size_t stride)
{
    uint64_t positions[Count];
#pragma GCC unroll 4
    for (size_t i = 0; i < Count; ++i)
        positions[i] = load<Index>(indices + i * sizeof(Index));
    if (__builtin_expect(!all_below<Count>(positions, limit), 0))
        return false;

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
            copy_exactly<Block>(dst + i * Block, source(i));
    }
    return true;
}

/// Returns how many blocks are left.
template <Form form, typename Index, size_t Block>
SHEAF_INLINE size_t pick_row(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices,
                             size_t count)
{
    constexpr size_t round  = 16;
    constexpr size_t column = form == Form::list ? 0 : Block;
    const uint64_t   limit  = layout.limit;
    const size_t     stride = layout.stride;

    const size_t ahead          = layout.index_ahead;
    const bool   asks_for_table = form == Form::list && (layout.table_pace != 0 || layout.looks_ahead);

    size_t next_table = layout.table_step;
    for (; count >= round;
         count -= round, dst += round * Block, table += round * column, indices += round * sizeof(Index))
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
        {
#pragma GCC unroll 16
            for (size_t i = 2 * round; i < 3 * round; ++i)
                prefetch(table, load<Index>(indices + i * sizeof(Index)) * Block);
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < round; i += 4)
        {
            if (!pick_group<form, Index, Block, 4>(dst + i * Block, table + i * column, indices + i * sizeof(Index),
                                                   limit, stride))
                return count;
        }
    }
    for (; count >= 4; count -= 4, dst += 4 * Block, table += 4 * column, indices += 4 * sizeof(Index))
    {
        if (!pick_group<form, Index, Block, 4>(dst, table, indices, limit, stride))
            return count;
    }
    for (; count > 0; --count, dst += Block, table += column, indices += sizeof(Index))
    {
        if (!pick_group<form, Index, Block, 1>(dst, table, indices, limit, stride))
            return count;
    }
    return 0;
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
    const uint64_t limit  = layout.limit;
    const size_t   stride = layout.stride;
    const size_t   block  = layout.block;
    for (size_t done = 0;; dst += layout.dst_step, table += layout.table_step, indices += layout.index_step)
    {
        const uint8_t *index = indices;
        uint8_t       *to    = dst;
        do // A row is never empty.
        {
            const uint64_t position = load<Index>(index);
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

/// Blocks of about a line, the usual ones in a tiny call, need so few registers that none is saved.
template <typename Index, bool IsAnySize = false>
[[gnu::noinline]] size_t pick_few(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices,
                                  size_t count, size_t rows)
{
    if constexpr (IsAnySize)
        return pick_each<Index>(layout, dst, table, indices, count, rows,
                                [](auto... arguments) { copy_any(arguments...); });
    else if (layout.block < 32 || layout.block > 64)
        return pick_few<Index, true>(layout, dst, table, indices, count, rows);
    return pick_each<Index>(layout, dst, table, indices, count, rows,
                            [](auto... arguments) { copy_ends<32>(arguments...); });
}
} // namespace
#endif

template <>
KernelList<PickDirectly> kernels<PickDirectly, this_isa>()
{
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_ENTRY(form, bits, block)                                                                                 \
    {"pick_" #form "_" #block "_by_" #bits "bit",                                                                      \
     {Form::form, (bits) / 8, block},                                                                                  \
     pick<Form::form, uint##bits##_t, block>}
#define SHEAF_ENTRIES(form, block)                                                                                     \
    SHEAF_ENTRY(form, 8, block), SHEAF_ENTRY(form, 16, block), SHEAF_ENTRY(form, 32, block),                           \
        SHEAF_ENTRY(form, 64, block)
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
        SHEAF_ENTRIES(list, 32),
        SHEAF_ENTRIES(columns, 1),
        SHEAF_ENTRIES(columns, 2),
        SHEAF_ENTRIES(columns, 4),
        SHEAF_ENTRIES(columns, 8),
    };
#undef SHEAF_FEW
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
#else
    return {};
#endif
}
}}} // namespace arm_compute::sheaf::cpu
