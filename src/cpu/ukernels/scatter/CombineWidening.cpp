// Updates into sums of a wider type.
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <int Function, typename T>
SHEAF_INLINE void combine_one(uint8_t *sum, const uint8_t *update)
{
    if constexpr (is_half<T>)
        store(sum, arithmetic<Function>(load<float>(sum), to_float(load<T>(update))));
    else
        store(sum, arithmetic<Function>(load<uint64_t>(sum), static_cast<uint64_t>(load<T>(update))));
}

template <int Function, typename T>
void combine_widening(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                      size_t count, size_t block)
{
    using Sum              = SumOf<T>;
    constexpr size_t lanes = vector_bytes / sizeof(Sum);
    if (block == sizeof(T))
    {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; ++i)
            combine_one<Function, T>(table + offsets[i], stream + sources[i]);
        return;
    }
    for (size_t i = 0; i < count; ++i)
    {
        uint8_t       *sum    = table + offsets[i];
        const uint8_t *update = stream + sources[i];
        size_t         left   = block / sizeof(T);
        for (; left >= lanes; left -= lanes, sum += vector_bytes, update += lanes * sizeof(T))
        {
            if constexpr (is_half<T>)
                store(sum, arithmetic<Function>(load<Vector<Sum>>(sum),
                                                to_floats<lanes>(load<Vector<uint16_t, lanes>>(update), T{})));
            else
                store(sum, arithmetic<Function>(load<Vector<Sum>>(sum),
                                                __builtin_convertvector(load<Vector<T, lanes>>(update), Vector<Sum>)));
        }
        for (; left > 0; --left, sum += sizeof(Sum), update += sizeof(T))
            combine_one<Function, T>(sum, update);
    }
}
} // namespace
#endif

template <>
KernelList<CombineWidening> kernels<CombineWidening, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
#define SHEAF_ENTRY(name, function, element, T)                                                                        \
    {name "_widening_" #element, {function, Element::element}, combine_widening<function, T>}
    static constexpr MicroKernel<CombineWidening> list[] = {
        SHEAF_ENTRY("add", FUNCTION_ADD, u8, uint8_t),   SHEAF_ENTRY("add", FUNCTION_ADD, s8, int8_t),
        SHEAF_ENTRY("add", FUNCTION_ADD, u16, uint16_t), SHEAF_ENTRY("add", FUNCTION_ADD, s16, int16_t),
        SHEAF_ENTRY("add", FUNCTION_ADD, u32, uint32_t), SHEAF_ENTRY("add", FUNCTION_ADD, s32, int32_t),
        SHEAF_ENTRY("add", FUNCTION_ADD, f16, F16),      SHEAF_ENTRY("add", FUNCTION_ADD, bf16, BF16),
        SHEAF_ENTRY("sub", FUNCTION_SUB, f16, F16),      SHEAF_ENTRY("sub", FUNCTION_SUB, bf16, BF16),
    };
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
