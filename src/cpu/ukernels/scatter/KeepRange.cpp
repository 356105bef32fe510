// Which offsets fall in a range is unpredictable, so each is written, and only the count depends on the test.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/scatter/Jobs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
size_t keep_range(uint64_t *offsets, const uint64_t *sources, size_t count, uint64_t low, uint64_t high,
                  uint64_t *kept_sources)
{
    size_t kept = 0;
    size_t i    = 0;
#if defined(SHEAF_ISA_AVX512)
    for (; i + 8 <= count; i += 8)
    {
        const auto     eight  = load<Vector<uint64_t>>(offsets + i);
        const __mmask8 inside = _mm512_cmplt_epu64_mask(bit_cast<__m512i>(eight - low),
                                                        bit_cast<__m512i>(Vector<uint64_t>{} + (high - low)));
        store(offsets + kept, _mm512_maskz_compress_epi64(inside, bit_cast<__m512i>(eight)));
        store(kept_sources + kept, _mm512_maskz_compress_epi64(inside, load<__m512i>(sources + i)));
        kept += static_cast<size_t>(__builtin_popcount(inside));
    }
#endif
#pragma GCC unroll 2
    for (; i < count; ++i)
    {
        const uint64_t offset = offsets[i];
        offsets[kept]         = offset;
        kept_sources[kept]    = sources[i];
        kept += offset - low < high - low ? 1 : 0;
    }
    return kept;
}
} // namespace

template <>
KernelList<KeepRange> kernels<KeepRange, this_isa>()
{
    static constexpr MicroKernel<KeepRange> list[] = {{"keep_range", nullptr, keep_range}};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
