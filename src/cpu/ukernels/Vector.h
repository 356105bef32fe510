/// \file
/// The compiler's vector types, at the width of the instruction set that is being compiled.
#pragma once

#include "src/cpu/ukernels/MicroKernel.h"

#include <cstring>

#if defined(SHEAF_ISA_NEON)
#include <arm_neon.h>
#elif defined(SHEAF_ISA_AVX2) || defined(SHEAF_ISA_AVX512)
// GCC 12 warns about the deliberately undefined operands in its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#define SHEAF_INLINE [[gnu::always_inline]] static inline

namespace arm_compute { inline namespace sheaf { namespace cpu {
constexpr Isa    this_isa     = Isa::SHEAF_ISA;
constexpr size_t vector_bytes = this_isa == Isa::avx512 ? 64 : this_isa == Isa::avx2 ? 32 : 16;

template <typename T, size_t Lanes>
struct VectorOf
{
    using Type [[gnu::vector_size(sizeof(T) * Lanes)]] = T;
};

template <typename T, size_t Lanes = vector_bytes / sizeof(T)>
using Vector = typename VectorOf<T, Lanes>::Type;

/// Loads and stores ask for no alignment: strides may be any number of bytes.
template <typename T>
SHEAF_INLINE T load(const void *from)
{
    T value;
    std::memcpy(&value, from, sizeof(T));
    return value;
}

template <typename T>
SHEAF_INLINE void store(void *to, T value)
{
    std::memcpy(to, &value, sizeof(T));
}

template <typename To, typename From>
SHEAF_INLINE To bit_cast(From value)
{
    return __builtin_bit_cast(To, value);
}

/// Hides where a value came from, so that the compiler computes it once and keeps it in a general register.
template <typename T>
SHEAF_INLINE T in_register(T value)
{
    asm("" : "+r"(value));
    return value;
}

/// These two serve scalars and vectors alike.
template <typename T>
SHEAF_INLINE T min(T a, T b)
{
    return a < b ? a : b;
}

template <typename T>
SHEAF_INLINE T max(T a, T b)
{
    return a > b ? a : b;
}

/// Whether any bit of a full-width vector is set.
template <typename V>
SHEAF_INLINE bool any_bit(V bits)
{
#if defined(SHEAF_ISA_AVX512)
    return _mm512_test_epi32_mask(bit_cast<__m512i>(bits), bit_cast<__m512i>(bits)) != 0;
#elif defined(SHEAF_ISA_AVX2)
    return _mm256_testz_si256(bit_cast<__m256i>(bits), bit_cast<__m256i>(bits)) == 0;
#elif defined(SHEAF_ISA_NEON)
    return vmaxvq_u32(bit_cast<uint32x4_t>(bits)) != 0;
#else
    const auto halves = bit_cast<Vector<uint64_t>>(bits);
    return (halves[0] | halves[1]) != 0;
#endif
}

template <typename KernelSpec, size_t Count>
SHEAF_INLINE KernelList<KernelSpec> list_of(const MicroKernel<KernelSpec> (&list)[Count])
{
    return {list, Count};
}
}}} // namespace arm_compute::sheaf::cpu
