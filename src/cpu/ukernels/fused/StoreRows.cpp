// Results that were formed in scratch memory, written in the type and with the strides of their tensor.
#include "src/cpu/ukernels/fused/Values.h"

#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename Out>
SHEAF_INLINE void store_one(uint8_t *to, const uint8_t *from)
{
    const auto bits = load<uint32_t>(from);
    if constexpr (std::is_same_v<Out, F16>)
        store(to, rounded(bit_cast<float>(bits), F16{}));
    else if constexpr (std::is_same_v<Out, BF16>)
        store(to, static_cast<uint16_t>(F32_TO_BF16(bits)));
    else
        store(to, static_cast<Out>(bit_cast<int32_t>(bits)));
}

template <typename Out>
SHEAF_INLINE void store_vector(uint8_t *to, const uint8_t *from)
{
    if constexpr (std::is_same_v<Out, F16>)
        store_as(to, load<FloatLanes>(from), F16{});
    else if constexpr (std::is_same_v<Out, BF16>)
    {
        const auto bits = load<Vector<uint32_t>>(from);
        store(to, __builtin_convertvector(F32_TO_BF16(bits), Vector<uint16_t, float_lanes>));
    }
    else if constexpr (std::is_same_v<Out, int32_t>)
        store(to, load<Vector<int32_t>>(from));
    else
    {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < float_lanes; lane += 4)
        {
#if defined(SHEAF_ISA_AVX2) || defined(SHEAF_ISA_AVX512)
            store(to + lane * sizeof(Out), _mm256_cvtepi32_epi64(load<__m128i>(from + lane * sizeof(int32_t))));
#else
            const auto               words = load<Vector<int32_t, 4>>(from + lane * sizeof(int32_t));
            const Vector<int32_t, 4> signs = words >> 31;
            store(to + lane * sizeof(Out), __builtin_shufflevector(words, signs, 0, 4, 1, 5));
            store(to + (lane + 2) * sizeof(Out), __builtin_shufflevector(words, signs, 2, 6, 3, 7));
#endif
        }
    }
}

template <typename Out>
void store_rows(const void *dense, size_t width, size_t rows, const Matrix<uint8_t> &matrix)
{
    const auto [data, row_bytes, step] = matrix;
    if (row_bytes == width * step)
    {
        width *= rows;
        rows = 1;
    }
    const auto *from = static_cast<const uint8_t *>(dense);
    for (size_t row = 0; row < rows; ++row, from += width * sizeof(float))
    {
        uint8_t *const to     = data + row * row_bytes;
        size_t         column = 0;
        for (; step == sizeof(Out) && column + float_lanes <= width; column += float_lanes)
        {
            prefetch_output<float_lanes * sizeof(Out)>(to, column * sizeof(Out) + prefetch_distance);
            store_vector<Out>(to + column * sizeof(Out), from + column * sizeof(float));
        }
        for (; column < width; ++column)
            store_one<Out>(to + column * step, from + column * sizeof(float));
    }
}
} // namespace

template <>
KernelList<StoreRows> kernels<StoreRows, this_isa>()
{
    static constexpr MicroKernel<StoreRows> list[] = {{"store_rows_f32", StoreRows::Key::f32, store_rows<int32_t>},
                                                      {"store_rows_f16", StoreRows::Key::f16, store_rows<F16>},
                                                      {"store_rows_bf16", StoreRows::Key::bf16, store_rows<BF16>},
                                                      {"store_rows_s64", StoreRows::Key::s64, store_rows<int64_t>}};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
