// Indices to byte offsets. The usual case, all in range, runs on vectors; anything else applies the rule to each.
#include "src/cpu/ukernels/index/Positions.h"
#include "src/rules/Index.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename Index>
bool resolve_in_range(const uint8_t *indices, size_t count, const AxisRule &axis, const uint64_t *bias,
                      uint64_t *offsets)
{
    PositionReader<Index> reader(axis);
    const Words           stride  = in_each_lane(axis.stride);
    const auto            resolve = [&](size_t first)
    { store_offsets(offsets + first, bias + first, reader.read(indices + first * sizeof(Index)), stride); };

    size_t done = 0;
    for (; done + 2 * position_lanes <= count; done += 2 * position_lanes)
    {
        resolve(done);
        resolve(done + position_lanes);
    }
    for (; done < count; done += position_lanes)
    {
        resolve(min(done, count - position_lanes));
    }
    return reader.all_in_range();
}

template <typename Index>
bool resolve_any(const uint8_t *indices, size_t step, size_t count, const AxisRule &axis, const uint64_t *bias,
                 uint64_t *offsets)
{
    constexpr bool is_signed = static_cast<Index>(-1) < 0;
    const AxisRule rule      = axis;
    bool           all       = true;
    for (size_t i = 0; i < count; ++i, indices += step)
    {
        const uint64_t position = resolve_index(static_cast<uint64_t>(load<Index>(indices)), is_signed, rule.limit,
                                                rule.negatives_count_from_end, rule.policy);
        all &= position != NO_POSITION;
        offsets[i] = position == NO_POSITION || bias[i] == hole ? hole : bias[i] + position * rule.stride;
    }
    return all;
}
} // namespace

template <>
KernelList<ResolveInRange> kernels<ResolveInRange, this_isa>()
{
#define SHEAF_ENTRY(name, Index) {"resolve_in_range_" #name, IndexType::name, resolve_in_range<Index>}
    static constexpr MicroKernel<ResolveInRange> list[] = {SHEAF_EACH_INDEX_TYPE(SHEAF_ENTRY)};
#undef SHEAF_ENTRY
    return list_of(list);
}

template <>
KernelList<ResolveAny> kernels<ResolveAny, this_isa>()
{
#define SHEAF_ENTRY(name, Index) {"resolve_any_" #name, IndexType::name, resolve_any<Index>}
    static constexpr MicroKernel<ResolveAny> list[] = {SHEAF_EACH_INDEX_TYPE(SHEAF_ENTRY)};
#undef SHEAF_ENTRY
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
