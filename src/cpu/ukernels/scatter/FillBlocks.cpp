// A ragged end overlaps the store before it. Blocks are whole elements, so the pattern is in phase there too.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <size_t Bytes = vector_bytes>
void fill_blocks(uint8_t *table, const uint64_t *offsets, size_t count, size_t block, uint64_t pattern)
{
    if constexpr (Bytes > 1)
    {
        if (block < Bytes)
        {
            return fill_blocks<Bytes / 2>(table, offsets, count, block, pattern);
        }
    }
    const Vector<uint64_t> patterns = Vector<uint64_t>{} + pattern;
    const auto             part     = load<Vector<uint8_t, Bytes>>(&patterns);
    const size_t           last     = Bytes == 1 ? 0 : block - Bytes;
    for (size_t i = 0; i < count; ++i)
    {
        uint8_t *cell = table + offsets[i];
        for (size_t at = 0; at < last; at += Bytes)
        {
            store(cell + at, part);
        }
        store(cell + last, part);
    }
}
} // namespace
#endif

template <>
KernelList<FillBlocks> kernels<FillBlocks, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
    static constexpr MicroKernel<FillBlocks> list[] = {{"fill_blocks", nullptr, fill_blocks<>}};
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
