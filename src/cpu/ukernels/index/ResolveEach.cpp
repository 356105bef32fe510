// Indices to byte offsets, one at a time. This is scalar code, so only the portable set has it.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Scalar.h"
#include "src/cpu/ukernels/index/Specs.h"
#include "src/rules/Index.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_PORTABLE)
namespace {
template <typename Index>
SHEAF_INLINE uint64_t load_index(const uint8_t *index)
{
    return static_cast<uint64_t>(load<Index>(index));
}

template <typename Index, int Policy>
SHEAF_INLINE bool resolve_under(const uint8_t *indices, size_t step, size_t count, AxisRule axis, const uint64_t *bases,
                                uint64_t *offsets)
{
    constexpr bool is_signed = static_cast<Index>(-1) < 0;
    uint64_t       missing   = 0;
    for (size_t i = 0; i < count; ++i, indices += step)
    {
        const uint64_t position =
            resolve_index(load_index<Index>(indices), is_signed, axis.limit, axis.negatives_count_from_end, Policy);
        // Real positions and offsets are below 2^63, so the top bit tells NO_POSITION and a hole.
        missing |= position;
        offsets[i] = (bases[i] + position * axis.stride) | (0 - ((position | bases[i]) >> 63U));
    }
    return missing >> 63U == 0;
}

template <typename Index>
bool resolve_any(const uint8_t *indices, size_t step, size_t count, const AxisRule &axis, const uint64_t *bases,
                 uint64_t *offsets)
{
    switch (axis.policy)
    {
    case POLICY_CLAMP: return resolve_under<Index, POLICY_CLAMP>(indices, step, count, axis, bases, offsets);
    case POLICY_WRAP: return resolve_under<Index, POLICY_WRAP>(indices, step, count, axis, bases, offsets);
    default: return resolve_under<Index, POLICY_IGNORE>(indices, step, count, axis, bases, offsets);
    }
}

/// Counting from the end costs a third more, so a first loop does without, until it meets an index that is not plain.
template <typename Index, size_t Length, bool FromEnd = false>
bool resolve_tuples(const uint8_t *indices, size_t step, size_t count, const AxisRule *axes, const uint64_t *bases,
                    uint64_t *offsets)
{
    AxisRule rules[Length];
    std::memcpy(rules, axes, sizeof(rules));
#pragma GCC unroll 2
    for (const uint64_t *const end = offsets + count; offsets != end; indices += step, ++bases)
    {
        prefetch(indices, prefetch_distance);
        uint64_t offset = *bases;
#pragma GCC unroll 8
        for (size_t component = 0; component < Length; ++component)
        {
            uint64_t position = load_index<Index>(indices + component * sizeof(Index));
            position += FromEnd ? (0 - (position >> 63U)) & rules[component].limit : 0;
            if (__builtin_expect(position >= rules[component].limit, 0))
            {
                if constexpr (FromEnd)
                    return false;
                else
                    return axes->negatives_count_from_end &&
                           resolve_tuples<Index, Length, true>(indices, step, static_cast<size_t>(end - offsets), axes,
                                                               bases, offsets);
            }
            offset = advanced(offset, position, rules[component].stride);
        }
        *offsets++ = offset;
    }
    return true;
}
} // namespace
#endif

template <>
KernelList<ResolveAny> kernels<ResolveAny, this_isa>()
{
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_ENTRY(name, Index) {"resolve_any_" #name, IndexType::name, resolve_any<Index>}
    static constexpr MicroKernel<ResolveAny> list[] = {SHEAF_EACH_INDEX_TYPE(SHEAF_ENTRY)};
#undef SHEAF_ENTRY
    return list_of(list);
#else
    return {};
#endif
}

template <>
KernelList<ResolveTuples> kernels<ResolveTuples, this_isa>()
{
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_ENTRY(name, Index, length)                                                                               \
    {"resolve_tuples_" #length "_" #name, {IndexType::name, length}, resolve_tuples<Index, length>}
#define SHEAF_ENTRIES(name, Index)                                                                                     \
    SHEAF_ENTRY(name, Index, 1), SHEAF_ENTRY(name, Index, 2), SHEAF_ENTRY(name, Index, 3),                             \
        SHEAF_ENTRY(name, Index, 4), SHEAF_ENTRY(name, Index, 5), SHEAF_ENTRY(name, Index, 6)
    // Frameworks write tuples in these two types, for tensors of up to six dimensions.
    static constexpr MicroKernel<ResolveTuples> list[] = {SHEAF_ENTRIES(s32, int32_t), SHEAF_ENTRIES(s64, int64_t)};
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
#else
    return {};
#endif
}
}}} // namespace arm_compute::sheaf::cpu
