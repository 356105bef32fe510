/// \file
/// Bounds checks and offsets, for kernels that keep their indices in scalar registers.
#pragma once

#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// At least the axis' limit if the index has no position.
template <typename Index>
SHEAF_INLINE uint64_t position_on(const PlainAxis &axis, Index index)
{
    return static_cast<Index>(index + (axis.from_end & (0 - (uint64_t{index} >> (8 * sizeof(Index) - 1)))));
}

// Left to itself, GCC checks a group by comparing only its maximum, which costs twice as much to find.

/// Each comparison is fused with a branch of its own.
template <size_t Count>
SHEAF_INLINE bool all_below(const uint64_t *positions, uint64_t limit)
{
#pragma GCC unroll 8
    for (size_t i = 0; i != Count; ++i)
    {
        if (__builtin_expect(positions[i] >= limit, 0))
            return false;
        asm volatile("");
    }
    return true;
}

#if defined(__aarch64__)
/// Conditional comparisons share one branch. Once one has failed, the rest only keep the carry flag set.
template <>
[[gnu::always_inline]] inline bool all_below<4>(const uint64_t *positions, uint64_t limit)
{
    asm goto("cmp %1, %0\n"
             "ccmp %2, %0, 2, lo\n"
             "ccmp %3, %0, 2, lo\n"
             "ccmp %4, %0, 2, lo\n"
             "b.hs %l[outside]"
             :
             : "r"(limit), "r"(positions[0]), "r"(positions[1]), "r"(positions[2]), "r"(positions[3])
             : "cc"
             : outside);
    return true;
outside:
    return false;
}
#endif

/// An offset or an address, moved along a narrow axis. A Neoverse N1 starts three multiplications of 32 bits in the
/// time of one of 64, and GCC does not choose them by itself.
template <typename Base>
SHEAF_INLINE Base advanced(Base base, uint64_t position, uint64_t stride)
{
#if defined(__aarch64__)
    asm("umaddl %0, %w1, %w2, %3" : "=r"(base) : "r"(position), "r"(stride), "r"(base));
    return base;
#else
    return base + position * stride;
#endif
}
}}} // namespace arm_compute::sheaf::cpu
