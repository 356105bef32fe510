/// \file
/// F16 and BFLOAT16 to and from F32, a vector at a time.
#pragma once

#include "src/cpu/ukernels/Vector.h"
#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
enum class F16 : uint16_t
{
};
enum class BF16 : uint16_t
{
};

template <size_t Lanes>
SHEAF_INLINE Vector<float, Lanes> to_floats(Vector<uint16_t, Lanes> bits, F16 /*type*/)
{
#if defined(SHEAF_ISA_NEON)
    return vcvt_f32_f16(bit_cast<float16x4_t>(bits));
#elif defined(SHEAF_ISA_PORTABLE)
    Vector<uint32_t, Lanes> wide{};
    for (size_t lane = 0; lane < Lanes; ++lane)
    {
        wide[lane] = f16_to_f32(bits[lane]);
    }
    return bit_cast<Vector<float, Lanes>>(wide);
#else
    return _mm256_cvtph_ps(bit_cast<__m128i>(bits));
#endif
}

template <size_t Lanes>
SHEAF_INLINE Vector<uint16_t, Lanes> rounded(Vector<float, Lanes> values, F16 /*type*/)
{
    using Bits = Vector<uint16_t, Lanes>;
#if defined(SHEAF_ISA_NEON)
    return bit_cast<Bits>(vcvt_f16_f32(values));
#elif defined(SHEAF_ISA_PORTABLE)
    Bits bits{};
    for (size_t lane = 0; lane < Lanes; ++lane)
    {
        bits[lane] = static_cast<uint16_t>(f32_to_f16(bit_cast<uint32_t>(values[lane])));
    }
    return bits;
#else
    return bit_cast<Bits>(_mm256_cvtps_ph(values, _MM_FROUND_TO_NEAREST_INT));
#endif
}

template <size_t Lanes>
SHEAF_INLINE Vector<float, Lanes> to_floats(Vector<uint16_t, Lanes> bits, BF16 /*type*/)
{
    return bit_cast<Vector<float, Lanes>>(BF16_TO_F32(__builtin_convertvector(bits, Vector<uint32_t, Lanes>)));
}

/// `values` are results of arithmetic on BFLOAT16, here and for a single one below.
template <size_t Lanes>
SHEAF_INLINE Vector<uint16_t, Lanes> rounded(Vector<float, Lanes> values, BF16 /*type*/)
{
    const auto bits = bit_cast<Vector<uint32_t, Lanes>>(values);
    return __builtin_convertvector(ROUND_TO_BF16(bits) >> 16U, Vector<uint16_t, Lanes>);
}

SHEAF_INLINE float to_float(BF16 value)
{
    return bit_cast<float>(BF16_TO_F32(static_cast<uint32_t>(value)));
}

SHEAF_INLINE float to_float(F16 value)
{
#if defined(SHEAF_ISA_NEON)
    return bit_cast<__fp16>(value);
#elif defined(SHEAF_ISA_PORTABLE)
    return bit_cast<float>(f16_to_f32(static_cast<uint32_t>(value)));
#else
    return _cvtsh_ss(static_cast<uint16_t>(value));
#endif
}

SHEAF_INLINE BF16 rounded(float value, BF16 /*type*/)
{
    return static_cast<BF16>(ROUND_TO_BF16(bit_cast<uint32_t>(value)) >> 16U);
}

SHEAF_INLINE F16 rounded(float value, F16 /*type*/)
{
#if defined(SHEAF_ISA_NEON)
    return bit_cast<F16>(static_cast<__fp16>(value));
#elif defined(SHEAF_ISA_PORTABLE)
    return static_cast<F16>(f32_to_f16(bit_cast<uint32_t>(value)));
#else
    return static_cast<F16>(_mm_cvtsi128_si32(_mm_cvtps_ph(_mm_set_ss(value), _MM_FROUND_TO_NEAREST_INT)));
#endif
}

/// to_float(rounded(value[0])), which stays in its vector register.
SHEAF_INLINE Vector<float, 4> in_f16_precision(Vector<float, 4> value)
{
#if defined(SHEAF_ISA_NEON)
    return vcvt_f32_f16(vcvt_f16_f32(value));
#elif defined(SHEAF_ISA_PORTABLE)
    return Vector<float, 4>{to_float(rounded(value[0], F16{}))};
#else
    return _mm_cvtph_ps(_mm_cvtps_ph(value, _MM_FROUND_TO_NEAREST_INT));
#endif
}
}}}} // namespace arm_compute::sheaf::cpu
