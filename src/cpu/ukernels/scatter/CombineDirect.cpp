// Single elements along the innermost axis. An index is already the offset here, so writing it down first would double
// the work. Anything unusual stops the loop, and is left to the general path.
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename Op, typename Index>
size_t combine_direct(uint8_t *row, uint64_t limit, const uint8_t *indices, const uint8_t *updates, size_t count)
{
    using T                = typename Op::Type;
    constexpr size_t group = 4;
    size_t           done  = 0;
    for (; done + group <= count; done += group)
    {
        uint64_t positions[group];
        T        values[group];
#pragma GCC unroll 8
        for (size_t i = 0; i < group; ++i)
        {
            positions[i] = load<Index>(indices + (done + i) * sizeof(Index));
            values[i]    = load<T>(updates + (done + i) * sizeof(T));
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < group; ++i)
        {
            if (positions[i] >= limit)
            {
                return done + i;
            }
            Op::into(row + positions[i] * sizeof(T), values[i]);
        }
    }
    return done;
}
} // namespace

template <>
KernelList<CombineDirect> kernels<CombineDirect, this_isa>()
{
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
}
}}} // namespace arm_compute::sheaf::cpu
