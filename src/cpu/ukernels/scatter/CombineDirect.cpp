// Single elements along the innermost axis. An index is already the offset here, so writing it down first would double
// the work. Anything unusual stops the loop, and is left to the general path.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Scalar.h"
#include "src/cpu/ukernels/scatter/Runs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <typename Op>
SHEAF_INLINE void apply(uint8_t *row, uint64_t position, typename Op::Type update)
{
    uint8_t *cell = row + position * sizeof(update);
#if defined(__x86_64__)
    // With the address in one register, Intel's cores keep a load, an operation and a store fused.
    asm("" : "+r"(cell));
#endif
    Op::into(cell, update);
}

template <typename Op, typename Index>
size_t combine_direct(uint8_t *row, uint64_t limit, const uint8_t *indices, const uint8_t *updates, size_t count)
{
    using T                = typename Op::Type;
    constexpr size_t group = 8;
    size_t           left  = count;
    if (come_in_runs<Op, Index>(indices, count))
    {
        return 0;
    }
    for (; left >= group; left -= group, indices += group * sizeof(Index), updates += group * sizeof(T))
    {
        prefetch(indices, 2 * prefetch_distance);
        prefetch(updates, prefetch_distance);
        uint64_t positions[group];
        T        values[group];
#pragma GCC unroll 8
        for (size_t i = 0; i < group; ++i)
        {
            positions[i] = load<Index>(indices + i * sizeof(Index));
        }
        if (!all_below<4>(positions, limit) || !all_below<4>(positions + 4, limit))
        {
            break;
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < group; ++i)
        {
            // Arm loads updates in pairs if they all come before the first store. x86 lacks the registers.
            values[i] = this_isa == Isa::neon ? load<T>(updates + i * sizeof(T)) : T{};
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < group; ++i)
        {
            apply<Op>(row, positions[i], this_isa == Isa::neon ? values[i] : load<T>(updates + i * sizeof(T)));
        }
    }
    for (; left > 0; --left, indices += sizeof(Index), updates += sizeof(T))
    {
        const uint64_t position = load<Index>(indices);
        if (position >= limit)
        {
            break;
        }
        apply<Op>(row, position, load<T>(updates));
    }
    return count - left;
}
} // namespace
#endif

template <>
KernelList<CombineDirect> kernels<CombineDirect, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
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
