// The three steps of a Mean or a wide sum. Sums and counts lie in arrays of their own, so that a row of single elements
// opens and closes a vector at a time.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <typename T>
using SumOf = std::conditional_t<std::is_integral_v<T>, uint64_t, std::conditional_t<is_half<T>, float, T>>;

template <typename T>
constexpr size_t sum_lanes = vector_bytes / sizeof(SumOf<T>);

template <typename T>
SHEAF_INLINE SumOf<T> load_term(const uint8_t *from)
{
    if constexpr (is_half<T>)
        return to_float(load<T>(from));
    else
        return static_cast<SumOf<T>>(load<T>(from));
}

template <typename T>
SHEAF_INLINE Vector<SumOf<T>> load_terms(const uint8_t *from)
{
    if constexpr (is_half<T>)
        return to_floats<sum_lanes<T>>(load<Vector<uint16_t, sum_lanes<T>>>(from), T{});
    else
        return __builtin_convertvector(load<Vector<T, sum_lanes<T>>>(from), Vector<SumOf<T>>);
}

/// F32 and F64 are summed as themselves, so the division has rounded them.
template <size_t Lanes = 1, typename V, typename T, typename = std::enable_if_t<!is_half<T>>>
SHEAF_INLINE V rounded(V values, T /*type*/)
{
    return values;
}

/// Sets each sum to `combine(sum, term)`, which takes scalars and vectors.
template <typename T, typename Function>
SHEAF_INLINE void for_terms(uint8_t *sums, const uint8_t *terms, size_t count, const Function &combine)
{
    using Sum = SumOf<T>;
    for (; count >= sum_lanes<T>; count -= sum_lanes<T>, sums += vector_bytes, terms += sum_lanes<T> * sizeof(T))
        store(sums, combine(load<Vector<Sum>>(sums), load_terms<T>(terms)));
    for (; count > 0; --count, sums += sizeof(Sum), terms += sizeof(T))
        store(sums, combine(load<Sum>(sums), load_term<T>(terms)));
}

template <typename T>
void open_slots(const Slots &slots, size_t first, size_t count, const uint8_t *cells, size_t stride)
{
    using Sum         = SumOf<T>;
    uint8_t *sums     = slots.sums + first * slots.elements * sizeof(Sum);
    size_t   elements = slots.elements;
    std::memset(slots.counts + first, 0, count * sizeof(uint32_t));
    if (slots.carries != nullptr)
        std::memset(slots.carries + first, 0, count * sizeof(uint32_t));
    if (stride == elements * sizeof(T))
    {
        elements *= count;
        count = 1;
    }
    for (; count > 0; --count, cells += stride, sums += elements * sizeof(Sum))
    {
        if (slots.includes_self)
            for_terms<T>(sums, cells, elements, [](auto /*sum*/, auto term) { return term; });
        else // Only -0 leaves every term as it is.
            for_terms<T>(sums, cells, elements, [](auto sum, auto /*term*/) { return -decltype(sum){}; });
    }
}

template <typename T, int Function>
SHEAF_INLINE void add_all(const Slots slots, const uint64_t *numbers, uint64_t first_number, const uint8_t *stream,
                          const uint64_t *sources, size_t count)
{
    using Sum              = SumOf<T>;
    const size_t sum_bytes = slots.elements * sizeof(Sum);
    const auto   add       = [](auto sum, auto term) { return arithmetic<Function>(sum, term); };
    const auto   counted   = [&](size_t i)
    {
        const uint64_t slot = numbers[i] - first_number;
        if (__builtin_expect(++slots.counts[slot] == 0, 0))
            ++slots.carries[slot];
        return slot;
    };
    if (slots.elements == 1)
    {
#pragma GCC unroll 2
        for (size_t i = 0; i < count; ++i)
            for_terms<T>(slots.sums + counted(i) * sizeof(Sum), stream + sources[i], 1, add);
        return;
    }
    const size_t ahead = 1 + prefetch_distance / sum_bytes;
    for (size_t i = 0; i < count; ++i)
    {
        const uint64_t later = numbers[min(i + ahead, count - 1)] - first_number;
        prefetch_block<true>(slots.sums + later * sum_bytes, min(sum_bytes, prefetch_distance));
        for_terms<T>(slots.sums + counted(i) * sum_bytes, stream + sources[i], slots.elements, add);
    }
}

template <typename T>
void add_to_slots(const Slots &slots, const uint64_t *numbers, uint64_t first_number, const uint8_t *stream,
                  const uint64_t *sources, size_t count)
{
    if (is_half<T> && slots.subtracts)
        return add_all<T, FUNCTION_SUB>(slots, numbers, first_number, stream, sources, count);
    add_all<T, FUNCTION_ADD>(slots, numbers, first_number, stream, sources, count);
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
        constexpr size_t lanes   = sum_lanes<T>;
        const auto       divisor = static_cast<Sum>(static_cast<int64_t>(terms));
        for (; elements >= lanes; elements -= lanes, sums += vector_bytes, cell += lanes * sizeof(T))
            store(cell, rounded<lanes>(load<Vector<Sum>>(sums) / divisor, T{}));
        for (; elements > 0; --elements, sums += sizeof(Sum), cell += sizeof(T))
            store(cell, rounded(load<Sum>(sums) / divisor, T{}));
    }
}

/// Closes a vector of slots into as many adjacent floats.
template <typename T>
SHEAF_INLINE void close_lanes(const Slots &slots, size_t first, uint8_t *cells)
{
    using Sums   = Vector<SumOf<T>>;
    using Counts = Vector<int32_t, sum_lanes<T>>;
    using Bits   = Vector<SignedOf<T>, sum_lanes<T>>;

    const auto   updates = load<Counts>(slots.counts + first);
    const Counts one     = Counts{} + 1;
    const Counts terms   = slots.divides ? max(updates + (slots.includes_self ? 1 : 0), one) : one;
    const Sums   means   = load<Sums>(slots.sums + first * sizeof(SumOf<T>)) / __builtin_convertvector(terms, Sums);
    const Bits   keeps   = __builtin_convertvector(updates == 0, Bits);
    store(cells, (load<Bits>(cells) & keeps) | (bit_cast<Bits>(rounded<sum_lanes<T>>(means, T{})) & ~keeps));
}

template <typename T>
void close_slots(const Slots &given, size_t first, size_t count, uint8_t *cells, size_t stride)
{
    const Slots  slots = given;
    const size_t end   = first + count;
    if constexpr (!std::is_integral_v<T>)
    {
        const bool has_lanes = slots.elements == 1 && stride == sizeof(T) && slots.carries == nullptr;
        for (; has_lanes && first + sum_lanes<T> <= end; first += sum_lanes<T>, cells += sum_lanes<T> * sizeof(T))
            close_lanes<T>(slots, first, cells);
    }
    // Which cells took no update is unpredictable, so a single element is always worked out, if only into `unused`.
    uint8_t unused[sizeof(T)];
    for (; first < end; ++first, cells += stride)
    {
        const uint64_t carries   = slots.carries == nullptr ? 0 : slots.carries[first];
        const uint64_t updates   = carries << 32U | slots.counts[first];
        const uint64_t terms     = slots.divides ? max<uint64_t>(updates + (slots.includes_self ? 1 : 0), 1) : 1;
        const uint8_t *sums      = slots.sums + first * slots.elements * sizeof(SumOf<T>);
        uint8_t *const targets[] = {unused, cells};
        if (slots.elements == 1)
            close_block<T>(targets[updates != 0 ? 1 : 0], sums, 1, terms);
        else if (updates != 0)
            close_block<T>(cells, sums, slots.elements, terms);
    }
}
} // namespace
#endif

#if defined(SHEAF_ISA_AVX512)
#define SHEAF_LIST(Spec, step)                                                                                         \
    return {} // See move_bytes.
#else
#define SHEAF_ENTRY(name, step, element, T) {name "_" #element, Element::element, step<T>}
#define SHEAF_LIST(Spec, step)                                                                                         \
    static constexpr MicroKernel<Spec> list[] = {SHEAF_EACH_ELEMENT(SHEAF_ENTRY, #step, step)};                        \
    return list_of(list)
#endif

template <>
KernelList<OpenSlots> kernels<OpenSlots, this_isa>()
{
    SHEAF_LIST(OpenSlots, open_slots);
}

template <>
KernelList<AddToSlots> kernels<AddToSlots, this_isa>()
{
    SHEAF_LIST(AddToSlots, add_to_slots);
}

template <>
KernelList<CloseSlots> kernels<CloseSlots, this_isa>()
{
    SHEAF_LIST(CloseSlots, close_slots);
}
#undef SHEAF_LIST
#undef SHEAF_ENTRY
}}} // namespace arm_compute::sheaf::cpu
