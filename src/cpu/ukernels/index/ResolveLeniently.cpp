// Ignore and Clamp on indices of which some are out of range. The rule is all masks, so over a group of fixed size the
// compiler turns it into vector code, and it need not be written a second time.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/index/Specs.h"
#include "src/rules/Index.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
namespace {
using Longs = Vector<uint64_t>;

/// Multiplies the low words alone, which the compiler does not find by itself: NEON has no wider multiplication.
SHEAF_INLINE Longs add_products(Longs bias, Longs positions, uint32_t stride)
{
#if defined(SHEAF_ISA_NEON)
    return vmlal_n_u32(bias, vmovn_u64(positions), stride);
#else
    return bias + bit_cast<Longs>(_mm256_mul_epu32(bit_cast<__m256i>(positions), _mm256_set1_epi64x(stride)));
#endif
}

template <typename Index, int Policy>
SHEAF_INLINE bool resolve_under(const uint8_t *__restrict indices, size_t count, AxisRule axis,
                                const uint64_t *__restrict bias, uint64_t *__restrict offsets)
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
        uint64_t     positions[group];
        for (size_t i = 0; i < group; ++i)
        {
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign is meant to spread.
            const auto index = static_cast<uint64_t>(load<Index>(indices + (first + i) * sizeof(Index)));
            positions[i]     = resolve_index(index, is_signed, axis.limit, axis.negatives_count_from_end, Policy);
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < group; i += vector_bytes / sizeof(uint64_t))
        {
            const auto  some    = load<Longs>(positions + i);
            const Longs if_hole = Policy == POLICY_IGNORE ? 0 - (some >> 63U) : Longs{};
            missing |= if_hole;
            store(offsets + first + i, add_products(load<Longs>(bias + first + i), some, stride) | if_hole);
        }
    }
    return !any_bit(missing);
}

template <typename Index>
bool resolve_leniently(const uint8_t *__restrict indices, size_t count, const AxisRule &axis,
                       const uint64_t *__restrict bias, uint64_t *__restrict offsets)
{
    return axis.policy == POLICY_CLAMP ? resolve_under<Index, POLICY_CLAMP>(indices, count, axis, bias, offsets)
                                       : resolve_under<Index, POLICY_IGNORE>(indices, count, axis, bias, offsets);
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
