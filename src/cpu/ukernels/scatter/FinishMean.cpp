// A true division for every element: multiplying by a reciprocal would round twice.
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
/// F32 and F64 are summed as themselves, so the division has rounded them.
template <size_t Lanes = 1, typename V, typename T, typename = std::enable_if_t<!is_half<T>>>
SHEAF_INLINE V rounded(V values, T /*type*/)
{
    return values;
}

template <typename T>
SHEAF_INLINE void divide_integers(uint8_t *mean, const uint8_t *sums, size_t elements, uint64_t terms)
{
    for (; elements > 0; --elements, sums += sizeof(uint64_t), mean += sizeof(T))
    {
        store(mean, static_cast<T>(floored_mean(load<uint64_t>(sums), std::is_signed_v<T>, terms)));
    }
}

template <typename T, typename Sum>
SHEAF_INLINE void divide_floats(uint8_t *mean, const uint8_t *sums, size_t elements, Sum terms)
{
    constexpr size_t lanes = vector_bytes / sizeof(Sum);
    for (; elements >= lanes; elements -= lanes, sums += vector_bytes, mean += lanes * sizeof(T))
    {
        store(mean, rounded<lanes>(load<Vector<Sum>>(sums) / terms, T{}));
    }
    for (; elements > 0; --elements, sums += sizeof(Sum), mean += sizeof(T))
    {
        store(mean, rounded(load<Sum>(sums) / terms, T{}));
    }
}

template <typename T>
void finish_mean(uint8_t *table, const Tally &of_lane, size_t elements, uint64_t own_terms)
{
    const Tally tally = of_lane;
    for (size_t i = 0; i < tally.used_count; ++i)
    {
        MeanBucket    &bucket = tally.buckets[tally.used[i]];
        const uint8_t *sums   = tally.sums + tally.used[i] * elements * sizeof(SumOf<T>);
        const uint64_t terms  = bucket.updates + own_terms;
        bucket.updates        = 0;
        if constexpr (std::is_integral_v<T>)
        {
            divide_integers<T>(table + bucket.offset, sums, elements, terms);
        }
        else
        {
            divide_floats<T>(table + bucket.offset, sums, elements, static_cast<SumOf<T>>(static_cast<int64_t>(terms)));
        }
    }
}
} // namespace
#endif

template <>
KernelList<FinishMean> kernels<FinishMean, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
#define SHEAF_ENTRY(name, function, element, T) {name #element, Element::element, finish_mean<T>}
    static constexpr MicroKernel<FinishMean> list[] = {SHEAF_EACH_ELEMENT(SHEAF_ENTRY, "finish_mean_", FUNCTION_MEAN)};
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
