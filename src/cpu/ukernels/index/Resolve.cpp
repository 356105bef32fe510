// Indices to byte offsets in the usual case, where all are in range.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Specs.h"

#if !defined(SHEAF_ISA_AVX512)
#include "src/cpu/ukernels/index/Positions.h"
#endif

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <typename Index>
bool resolve_in_range(const uint8_t *indices, size_t count, const AxisRule &axis, const uint64_t *bases,
                      uint64_t *offsets)
{
    PositionReader<Index> reader(axis);
    const auto            stride  = static_cast<uint32_t>(axis.stride);
    const auto            resolve = [&](size_t first)
    { store_offsets(offsets + first, bases + first, reader.read(indices + first * sizeof(Index)), stride); };

    size_t done = 0;
    for (; done + 2 * position_lanes <= count; done += 2 * position_lanes)
    {
        prefetch(indices, done * sizeof(Index) + prefetch_distance);
        resolve(done);
        resolve(done + position_lanes);
    }
    for (; done < count; done += position_lanes)
    {
        resolve(min(done, count - position_lanes));
    }
    return reader.all_in_range();
}

} // namespace
#endif

template <>
KernelList<ResolveInRange> kernels<ResolveInRange, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
#define SHEAF_ENTRY(name, Index) {"resolve_in_range_" #name, IndexType::name, resolve_in_range<Index>}
    static constexpr MicroKernel<ResolveInRange> list[] = {SHEAF_EACH_INDEX_TYPE(SHEAF_ENTRY)};
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
