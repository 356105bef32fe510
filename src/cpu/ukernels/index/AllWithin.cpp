// An index is within its bounds if, less the lowest and taken as unsigned, it is at most the span. Along adjacent
// tuples of n components, the bounds of the lanes repeat every n vectors.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
constexpr size_t longest_tuple = 8;

template <typename Index>
bool all_within(const uint8_t *indices, size_t step, size_t count, const IndexBounds *bounds, size_t length)
{
    using Lanes            = Vector<Index>;
    constexpr size_t lanes = vector_bytes / sizeof(Index);
    constexpr size_t group = 4;

    if (step == length * sizeof(Index) && count >= group * lanes)
    {
        Index lowest[longest_tuple * lanes];
        Index spans[longest_tuple * lanes];
        for (size_t lane = 0, component = 0; lane < length * lanes;
             ++lane, component          = component + 1 == length ? 0 : component + 1)
        {
            lowest[lane] = static_cast<Index>(bounds[component].lowest);
            spans[lane]  = static_cast<Index>(bounds[component].span);
        }
        const size_t period = length * vector_bytes;
        Lanes        outside{};
        for (; count >= group * lanes; count -= group * lanes, indices += group * period)
        {
            for (size_t vector = 0; vector < length; ++vector)
            {
                const auto low  = load<Lanes>(lowest + vector * lanes);
                const auto span = load<Lanes>(spans + vector * lanes);
                prefetch_lines<group * vector_bytes>(indices, 2 * prefetch_distance + vector * group * vector_bytes);
#pragma GCC unroll 4
                for (size_t part = 0; part < group; ++part)
                    outside |=
                        bit_cast<Lanes>(load<Lanes>(indices + part * period + vector * vector_bytes) - low > span);
            }
        }
        if (any_bit(outside))
            return false;
    }
    for (; count > 0; --count, indices += step)
    {
        for (size_t component = 0; component < length; ++component)
        {
            if (static_cast<Index>(load<Index>(indices + component * sizeof(Index)) - bounds[component].lowest) >
                bounds[component].span)
                return false;
        }
    }
    return true;
}
} // namespace
#endif

template <>
KernelList<AllWithin> kernels<AllWithin, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
    static constexpr MicroKernel<AllWithin> list[] = {
        {"all_within_8bit", 1, all_within<uint8_t>},
        {"all_within_16bit", 2, all_within<uint16_t>},
        {"all_within_32bit", 4, all_within<uint32_t>},
        {"all_within_64bit", 8, all_within<uint64_t>},
    };
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
