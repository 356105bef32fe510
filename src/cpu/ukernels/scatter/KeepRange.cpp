// Which offsets fall in a range is unpredictable, so each is written, and only the count depends on the test.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
size_t keep_range(uint64_t *kept_offsets, uint64_t *kept_sources, const uint64_t *offsets, const uint64_t *sources,
                  size_t count, uint64_t low, uint64_t high)
{
    size_t kept = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i)
    {
        const uint64_t offset = offsets[i];
        kept_offsets[kept]    = offset;
        kept_sources[kept]    = sources[i];
        kept += offset - low < high - low ? 1 : 0;
    }
    return kept;
}
} // namespace
#endif

template <>
KernelList<KeepRange> kernels<KeepRange, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
    static constexpr MicroKernel<KeepRange> list[] = {{"keep_range", nullptr, keep_range}};
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
