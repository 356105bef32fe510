// Single elements along the innermost axis. An index is already the offset here, so writing it down first would double
// the work. Anything unusual stops the loop, and is left to the general path.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Scalar.h"
#include "src/cpu/ukernels/scatter/Runs.h"

// For AVX-512, see move_bytes. On aarch64, the portable set would only repeat NEON's.
#if !defined(SHEAF_ISA_AVX512) && !(defined(SHEAF_ISA_PORTABLE) && defined(__aarch64__))
#define SHEAF_HAS_DIRECT_SCATTER
#endif

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_HAS_DIRECT_SCATTER)
namespace {
template <typename Op>
SHEAF_INLINE void apply(uint8_t *row, uint64_t position, typename Op::Type update)
{
    uint8_t *cell = row + position * sizeof(update);
#if defined(__x86_64__)
    // With the address in one register, Intel's cores keep a load, an operation and a store fused.
    cell = in_register(cell);
#endif
    Op::into(cell, update);
}

/// Applies a group of updates if all their indices are plain.
template <typename Op, typename Index, size_t Count>
SHEAF_INLINE bool combine_group(uint8_t *row, uint64_t limit, const uint8_t *indices, const uint8_t *updates)
{
    using T = typename Op::Type;
    prefetch(indices, 2 * prefetch_distance);
    prefetch(updates, prefetch_distance);
    uint64_t positions[Count];
    T        values[Count];
#pragma GCC unroll 8
    for (size_t i = 0; i < Count; ++i)
        positions[i] = load<Index>(indices + i * sizeof(Index));
    // Without the hint, GCC takes what follows for rare, and saves registers around it in each pass.
    if (__builtin_expect(!all_below<4>(positions, limit), 0) ||
        __builtin_expect(!all_below<Count - 4>(positions + 4, limit), 0))
        return false;
    // Arm loads updates in pairs if they all come before the first store.
#pragma GCC unroll 8
    for (size_t i = 0; i < Count; ++i)
        values[i] = this_isa == Isa::neon ? load<T>(updates + i * sizeof(T)) : T{};
#pragma GCC unroll 8
    for (size_t i = 0; i < Count; ++i)
        apply<Op>(row, positions[i], this_isa == Isa::neon ? values[i] : load<T>(updates + i * sizeof(T)));
    return true;
}

/// Returns how many updates are left.
template <typename Op, typename Index, size_t Group>
SHEAF_INLINE size_t combine_row(uint8_t *row, PlainAxis axis, const uint8_t *indices, const uint8_t *updates,
                                size_t count)
{
    using T = typename Op::Type;
    for (; count >= Group && combine_group<Op, Index, Group>(row, axis.limit, indices, updates); count -= Group)
    {
        indices += Group * sizeof(Index);
        updates += Group * sizeof(T);
    }
    // The end of the row, which begins early if an index is negative.
    for (; count != 0; --count, indices += sizeof(Index), updates += sizeof(T))
    {
        const uint64_t position = position_on(axis, load<Index>(indices));
        if (position >= axis.limit)
            break;
        apply<Op>(row, position, load<T>(updates));
    }
    return count;
}

/// On x86, groups of 8 need every register, and so a call of their own.
template <typename Op, typename Index>
[[gnu::noinline]] size_t combine_long_row(uint8_t *row, PlainAxis axis, const uint8_t *indices, const uint8_t *updates,
                                          size_t count)
{
    return combine_row<Op, Index, 8>(row, axis, indices, updates, count);
}

template <typename Op, typename Index>
size_t combine_direct(const CombineDirect::Rows &layout, uint8_t *row, const uint8_t *indices, const uint8_t *updates,
                      size_t count, size_t rows)
{
    constexpr size_t group   = this_isa == Isa::neon ? 8 : 4;
    const bool       is_long = this_isa == Isa::avx2 && count >= 64;
    const PlainAxis  axis    = layout.axis;
    if (come_in_runs<Op, Index>(indices, count))
        return 0;
    for (size_t begun = 1;;
         ++begun, row += layout.table_step, indices += layout.index_step, updates += layout.stream_step)
    {
        const size_t left = is_long ? combine_long_row<Op, Index>(row, axis, indices, updates, count)
                                    : combine_row<Op, Index, group>(row, axis, indices, updates, count);
        if (left != 0 || begun == rows)
            return begun * count - left;
    }
}
} // namespace
#endif

template <>
KernelList<CombineDirect> kernels<CombineDirect, this_isa>()
{
#if !defined(SHEAF_HAS_DIRECT_SCATTER)
    return {};
#else
#define SHEAF_ENTRY(name, function, element, T, bits)                                                                  \
    {name "_direct_" #element "_by_" #bits "bit",                                                                      \
     {{function, Element::element}, (bits) / 8},                                                                       \
     combine_direct<Combine<function, T>, uint##bits##_t>}
#define SHEAF_ENTRIES(...) SHEAF_ENTRY(__VA_ARGS__, 32), SHEAF_ENTRY(__VA_ARGS__, 64)
    static constexpr MicroKernel<CombineDirect> list[] = {SHEAF_EACH_UNSIGNED(SHEAF_ENTRIES, "update", FUNCTION_UPDATE),
                                                          SHEAF_EACH_REDUCTION(SHEAF_ENTRIES)};
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
