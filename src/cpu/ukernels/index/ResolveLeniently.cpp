// The policies on indices of which some are out of range. Ignore and Clamp are all masks, so over a group of fixed size
// the compiler turns their rule into vector code. Wrap needs a division, which a multiplication replaces.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Specs.h"
#include "src/rules/Index.h"

#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
#include "src/cpu/ukernels/index/Positions.h"
#endif

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
namespace {
template <typename Index, int Policy>
SHEAF_INLINE bool resolve_under(const uint8_t *__restrict indices, size_t count, AxisRule axis,
                                const uint64_t *__restrict bases, uint64_t *__restrict offsets)
{
    constexpr size_t group     = fewest_vector_indices;
    constexpr bool   is_signed = static_cast<Index>(-1) < 0;
    const auto       stride    = static_cast<uint32_t>(axis.stride);
    if (axis.limit == 0)
        __builtin_unreachable();

    Longs missing{};
    for (size_t done = 0; done < count; done += group)
    {
        const size_t first = min(done, count - group);
        prefetch(indices, done * sizeof(Index) + prefetch_distance);
#pragma GCC unroll 4
        for (size_t i = 0; i < group; i += long_lanes)
        {
            uint64_t positions[long_lanes];
            store(positions, load_longs<Index>(indices + (first + i) * sizeof(Index)));
#pragma GCC unroll 1
            for (uint64_t &position : positions)
                position = resolve_index(position, is_signed, axis.limit, axis.negatives_count_from_end, Policy);
            const auto  some    = load<Longs>(positions);
            const Longs if_hole = Policy == POLICY_IGNORE ? 0 - (some >> 63U) : Longs{};
            missing |= if_hole;
            store(offsets + first + i, add_products(load<Longs>(bases + first + i), some, stride) | if_hole);
        }
    }
    return !any_bit(missing);
}

/// Adding a multiple of the limit that is near 2^31 makes an index a word y with the same remainder. With m = 2^32 /
/// limit, y * m / 2^32 is y / limit or one less, so one subtraction of the limit corrects the remainder.
template <typename Index>
SHEAF_INLINE bool resolve_wrapping(const uint8_t *indices, size_t count, AxisRule axis, const uint64_t *bases,
                                   uint64_t *offsets)
{
    const auto     limit      = static_cast<uint32_t>(axis.limit);
    const uint64_t shift      = (uint32_t{1} << 31U) / limit * limit;
    const uint32_t reciprocal = ~uint32_t{0} / limit;

    Longs all_bits{};
    for (size_t done = 0; done < count; done += long_lanes)
    {
        const size_t first   = min(done, count - long_lanes);
        const Longs  index   = load_longs<Index>(indices + first * sizeof(Index));
        const Longs  shifted = index + shift;
        const Longs  rest = shifted - add_products(Longs{}, add_products(Longs{}, shifted, reciprocal) >> 32U, limit);
        const auto   position = min(bit_cast<Words>(rest), bit_cast<Words>(rest - limit));
        all_bits |= static_cast<Index>(-1) < 0 ? shifted : shifted | index;
        store(offsets + first, add_products(load<Longs>(bases + first), bit_cast<Longs>(position), axis.stride));
    }
    return !any_bit(all_bits >> 32U);
}

template <typename Index>
bool resolve_leniently(const uint8_t *__restrict indices, size_t count, const AxisRule &axis,
                       const uint64_t *__restrict bases, uint64_t *__restrict offsets)
{
    if (axis.policy == POLICY_WRAP)
        return resolve_wrapping<Index>(indices, count, axis, bases, offsets);
    return axis.policy == POLICY_CLAMP ? resolve_under<Index, POLICY_CLAMP>(indices, count, axis, bases, offsets)
                                       : resolve_under<Index, POLICY_IGNORE>(indices, count, axis, bases, offsets);
}
} // namespace
#endif

template <>
KernelList<ResolveLeniently> kernels<ResolveLeniently, this_isa>()
{
#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
#define SHEAF_ENTRY(name, Index) {"resolve_leniently_" #name, IndexType::name, resolve_leniently<Index>}
    static constexpr MicroKernel<ResolveLeniently> list[] = {SHEAF_EACH_INDEX_TYPE(SHEAF_ENTRY)};
#undef SHEAF_ENTRY
    return list_of(list);
#else
    return {};
#endif
}
}}} // namespace arm_compute::sheaf::cpu
