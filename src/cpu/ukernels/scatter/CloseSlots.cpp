// A Mean takes a true division for every element: multiplying by a reciprocal would round twice.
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
SHEAF_INLINE void close_block(uint8_t *cell, const uint8_t *sums, size_t elements, uint64_t terms)
{
    using Sum = SumOf<T>;
    if constexpr (std::is_integral_v<T>)
    {
        for (; elements > 0; --elements, sums += sizeof(Sum), cell += sizeof(T))
            store(cell, static_cast<T>(floored_mean(load<Sum>(sums), std::is_signed_v<T>, terms)));
    }
    else
    {
        constexpr size_t lanes   = vector_bytes / sizeof(Sum);
        const auto       divisor = static_cast<Sum>(static_cast<int64_t>(terms));
        for (; elements >= lanes; elements -= lanes, sums += vector_bytes, cell += lanes * sizeof(T))
            store(cell, rounded<lanes>(load<Vector<Sum>>(sums) / divisor, T{}));
        for (; elements > 0; --elements, sums += sizeof(Sum), cell += sizeof(T))
            store(cell, rounded(load<Sum>(sums) / divisor, T{}));
    }
}

template <typename T>
void close_slots(uint8_t *table, const uint64_t *offsets, const uint8_t *slots, size_t count, const SlotFormat &slot)
{
    const SlotFormat format     = slot;
    const size_t     elements   = format.sum_bytes / sizeof(SumOf<T>);
    const uint64_t   count_mask = ~uint64_t{0} >> (64 - 8 * format.count_bytes);
    // Which cells took no update is unpredictable, so a single element is always worked out, if only into `unused`.
    uint8_t        unused[sizeof(T)];
    uint8_t *const bases[] = {unused, table};
    for (size_t i = 0; i < count; ++i, slots += format.bytes())
    {
        const uint64_t updates    = load<uint64_t>(slots + format.sum_bytes) & count_mask;
        const uint64_t is_updated = updates != 0 ? 1 : 0;
        const uint64_t terms      = format.divides ? updates + (format.own_terms | (is_updated ^ 1U)) : 1;
        if (elements == 1)
            close_block<T>(bases[is_updated] + offsets[i] * is_updated, slots, 1, terms);
        else if (updates != 0)
            close_block<T>(table + offsets[i], slots, elements, terms);
    }
}
} // namespace
#endif

template <>
KernelList<CloseSlots> kernels<CloseSlots, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
#define SHEAF_ENTRY(name, function, element, T) {name #element, Element::element, close_slots<T>}
    static constexpr MicroKernel<CloseSlots> list[] = {SHEAF_EACH_ELEMENT(SHEAF_ENTRY, "close_slots_", FUNCTION_MEAN)};
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
