/// \file
/// The bounds check of kernels that keep their indices in scalar registers.
#pragma once

#include "src/cpu/ukernels/Vector.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Arm chains conditional comparisons into one branch. x86 fuses each comparison with a branch of its own.
template <size_t Count>
SHEAF_INLINE bool all_below(const uint64_t (&positions)[Count], uint64_t limit)
{
    bool all = true;
#pragma GCC unroll 8
    for (const uint64_t position : positions)
    {
#if defined(__x86_64__)
        if (__builtin_expect(position >= limit, 0))
            return false;
        asm volatile(""); // Or GCC compares only the maximum, which costs twice as much to find.
#else
        all &= position < limit;
#endif
    }
    return all;
}
}}} // namespace arm_compute::sheaf::cpu
