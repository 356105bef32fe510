/// \file
/// Each function on each element type, for one element and for a vector of them.
#pragma once

#include "src/cpu/ukernels/scatter/Half.h"
#include "src/cpu/ukernels/scatter/Specs.h"

#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
template <typename T>
constexpr bool is_half = std::is_enum_v<T>;

/// The signed integer that is as wide as a float.
template <typename T>
using SignedOf = std::conditional_t<sizeof(T) == 2, int16_t, std::conditional_t<sizeof(T) == 4, int32_t, int64_t>>;

/// `Bytes` bytes as lanes of T.
template <typename T, size_t Bytes>
using Lanes = Vector<T, Bytes / sizeof(T)>;

template <int Function, typename V>
SHEAF_INLINE V arithmetic(V cell, V update)
{
    if constexpr (Function == FUNCTION_ADD)
    {
        return cell + update;
    }
    else if constexpr (Function == FUNCTION_SUB)
    {
        return cell - update;
    }
    else if constexpr (Function == FUNCTION_MUL)
    {
        return cell * update;
    }
    else
    {
        return Function == FUNCTION_MAX ? max(cell, update) : min(cell, update);
    }
}

/// Max or Min of floats by the rule itself. `Signed` is the signed integer of their width.
template <int Function, typename Signed, Signed Infinity, typename V>
SHEAF_INLINE V extreme_by_bits(V cell, V update)
{
    constexpr auto magnitude = static_cast<Signed>(~uint64_t{0} >> (65 - 8 * sizeof(Signed)));
    const auto     a         = bit_cast<Lanes<Signed, sizeof(V)>>(cell);
    const auto     b         = bit_cast<Lanes<Signed, sizeof(V)>>(update);
    return bit_cast<V>(Function == FUNCTION_MAX ? FLOAT_MAX(a, b, magnitude, Infinity)
                                                : FLOAT_MIN(a, b, magnitude, Infinity));
}

/// Max or Min of F32 or F64.
template <int Function, typename V>
SHEAF_INLINE V extreme(V cell, V update)
{
    constexpr bool is_double = sizeof(cell[0]) == 8;
#if defined(SHEAF_ISA_NEON)
    // FMAX and FMIN follow the rule as they are.
    if constexpr (is_double)
    {
        return Function == FUNCTION_MAX ? vmaxq_f64(cell, update) : vminq_f64(cell, update);
    }
    else
    {
        return Function == FUNCTION_MAX ? vmaxq_f32(cell, update) : vminq_f32(cell, update);
    }
#elif defined(SHEAF_ISA_PORTABLE)
    return extreme_by_bits<Function, SignedOf<decltype(cell[0])>, is_double ? F64_INFINITY : F32_INFINITY>(cell,
                                                                                                           update);
#else
    // x86 returns its second operand for a NaN or two zeros. Asked both ways round, it then returns both operands,
    // whose union keeps a NaN and prefers -0. That is Min. Max takes their intersection, and is NaN if they are
    // unequal.
    using Bits  = Lanes<std::conditional_t<is_double, uint64_t, uint32_t>, sizeof(V)>;
    const V one = arithmetic<Function>(cell, update), other = arithmetic<Function>(update, cell);
    return bit_cast<V>(Function == FUNCTION_MIN
                           ? bit_cast<Bits>(one) | bit_cast<Bits>(other)
                           : (bit_cast<Bits>(one) & bit_cast<Bits>(other)) | bit_cast<Bits>(one != other));
#endif
}

/// Max or Min of one 16-bit float. It has no branch but for NaN, and a short chain from the cell to the result.
template <int Function, typename T>
SHEAF_INLINE T extreme_half(T cell, T update)
{
    constexpr int32_t infinity = std::is_same_v<T, F16> ? F16_INFINITY : BF16_INFINITY;
    const int32_t     a        = in_register<int32_t>(static_cast<int16_t>(cell)),
                  b            = in_register<int32_t>(static_cast<int16_t>(update));
    // A NaN whose sign is at the winning end wins by its bits.
    const auto would_lose = [](int32_t bits)
    {
        return Function == FUNCTION_MAX ? static_cast<uint32_t>(bits) > static_cast<uint32_t>(INT16_MIN + infinity)
                                        : bits > infinity;
    };
    if (__builtin_expect(would_lose(a), 0))
        return static_cast<T>(a);
    if (__builtin_expect(would_lose(b), 0))
        return static_cast<T>(b);
    // Two negative floats have the opposite order of their bits.
    const bool update_wins = ((Function == FUNCTION_MAX ? a - b : b - a) ^ (a & b)) < 0;
    return static_cast<T>(in_register(update_wins ? b : a));
}

/// Each word holds two elements. The upper one is an F32 once the lower is cleared, so nothing has to change lanes.
template <int Function, typename V>
SHEAF_INLINE V bf16_arithmetic(V cell, V update)
{
    using Bits      = Lanes<uint32_t, sizeof(V)>;
    const auto step = [](Bits a, Bits b)
    {
        using Floats    = Lanes<float, sizeof(V)>;
        const auto bits = bit_cast<Bits>(arithmetic<Function>(bit_cast<Floats>(a), bit_cast<Floats>(b)));
        return ROUND_TO_BF16(bits);
    };
    constexpr uint32_t upper = 0xFFFF0000U;
    const auto         a     = bit_cast<Bits>(cell);
    const auto         b     = bit_cast<Bits>(update);
    return bit_cast<V>((step(BF16_TO_F32(a), BF16_TO_F32(b)) >> 16U) | (step(a & upper, b & upper) & upper));
}

template <int Function, typename V>
SHEAF_INLINE V f16_arithmetic(V cell, V update)
{
    constexpr size_t lanes = sizeof(V) / sizeof(F16);
#if defined(SHEAF_ISA_NEON)
    static_assert(lanes == 8);
    const auto        a    = bit_cast<float16x8_t>(cell);
    const auto        b    = bit_cast<float16x8_t>(update);
    const float32x4_t low  = arithmetic<Function>(vcvt_f32_f16(vget_low_f16(a)), vcvt_f32_f16(vget_low_f16(b)));
    const float32x4_t high = arithmetic<Function>(vcvt_high_f32_f16(a), vcvt_high_f32_f16(b));
    return bit_cast<V>(vcvt_high_f16_f32(vcvt_f16_f32(low), high));
#else
    using Bits   = Vector<uint16_t, lanes>;
    const auto a = to_floats<lanes>(bit_cast<Bits>(cell), F16{});
    const auto b = to_floats<lanes>(bit_cast<Bits>(update), F16{});
    return bit_cast<V>(rounded<lanes>(arithmetic<Function>(a, b), F16{}));
#endif
}

template <int Function, typename T>
struct Combine
{
    using Type = T;

    static constexpr int  function   = Function;
    static constexpr bool is_extreme = Function == FUNCTION_MAX || Function == FUNCTION_MIN;
    static constexpr bool converts   = std::is_same_v<T, F16> && !is_extreme;

    /// The most bytes that vectors() takes. F16 doubles in size on its way through the registers.
    static constexpr size_t widest = converts && vector_bytes > 16 ? vector_bytes / 2 : vector_bytes;

    /// Whether a step takes so long that updates of one cell are better kept in a register than passed through memory.
    static constexpr bool is_slow = !std::is_integral_v<T>;

    /// Without an instruction to convert F16, vectors would only add code.
    static constexpr bool has_vectors = !converts || this_isa != Isa::portable;

    template <typename V>
    [[gnu::always_inline]] static V vectors(V cell, V update)
    {
        if constexpr (is_half<T> && is_extreme)
        {
            constexpr int16_t infinity = std::is_same_v<T, F16> ? F16_INFINITY : BF16_INFINITY;
            return extreme_by_bits<Function, int16_t, infinity>(cell, update);
        }
        else if constexpr (std::is_same_v<T, F16>)
        {
            return f16_arithmetic<Function>(cell, update);
        }
        else if constexpr (std::is_same_v<T, BF16>)
        {
            return bf16_arithmetic<Function>(cell, update);
        }
        else if constexpr (std::is_floating_point_v<T> && is_extreme)
        {
            return bit_cast<V>(
                extreme<Function>(bit_cast<Lanes<T, sizeof(V)>>(cell), bit_cast<Lanes<T, sizeof(V)>>(update)));
        }
        else
        {
            return bit_cast<V>(
                arithmetic<Function>(bit_cast<Lanes<T, sizeof(V)>>(cell), bit_cast<Lanes<T, sizeof(V)>>(update)));
        }
    }

    [[gnu::always_inline]] static T elements(T cell, T update)
    {
        if constexpr (Function == FUNCTION_UPDATE)
        {
            return update;
        }
        else if constexpr (is_extreme && is_half<T>)
        {
            return extreme_half<Function>(cell, update);
        }
        else if constexpr (is_extreme && std::is_floating_point_v<T>)
        {
            // In one lane of a vector, there is no branch to mispredict.
            return vectors(Lanes<T, 16>{cell}, Lanes<T, 16>{update})[0];
        }
#if defined(SHEAF_ISA_AVX2)
        else if constexpr (converts)
        {
            // Scalar arithmetic would be followed by an instruction that clears the other lanes.
            const auto widened = [](T half)
            { return _mm_cvtph_ps(_mm_insert_epi16(__m128i{}, static_cast<int16_t>(half), 0)); };
            const __m128 result = arithmetic<Function>(widened(cell), widened(update));
            return static_cast<T>(_mm_extract_epi16(_mm_cvtps_ph(result, _MM_FROUND_TO_NEAREST_INT), 0));
        }
#endif
        else if constexpr (is_half<T>)
        {
            return rounded(arithmetic<Function>(to_float(cell), to_float(update)), T{});
        }
        else
        {
            // Promotion to int would make the product of two 16-bit integers overflow.
            using Promoted = std::conditional_t<is_extreme, T, decltype(cell + 0U)>;
            return static_cast<T>(arithmetic<Function, Promoted>(cell, update));
        }
    }

    [[gnu::always_inline]] static void into(uint8_t *cell, T update) { store(cell, elements(load<T>(cell), update)); }
};

// These call ENTRY(function's name, function, element's name, element's C++ type).
#define SHEAF_EACH_UNSIGNED(ENTRY, name, function)                                                                     \
    ENTRY(name, function, u8, uint8_t), ENTRY(name, function, u16, uint16_t), ENTRY(name, function, u32, uint32_t),    \
        ENTRY(name, function, u64, uint64_t)
#define SHEAF_EACH_SIGNLESS(ENTRY, name, function)                                                                     \
    SHEAF_EACH_UNSIGNED(ENTRY, name, function), ENTRY(name, function, f16, F16), ENTRY(name, function, bf16, BF16),    \
        ENTRY(name, function, f32, float), ENTRY(name, function, f64, double)
#define SHEAF_EACH_ELEMENT(ENTRY, name, function)                                                                      \
    SHEAF_EACH_SIGNLESS(ENTRY, name, function), ENTRY(name, function, s8, int8_t),                                     \
        ENTRY(name, function, s16, int16_t), ENTRY(name, function, s32, int32_t), ENTRY(name, function, s64, int64_t)
#define SHEAF_EACH_REDUCTION(ENTRY)                                                                                    \
    SHEAF_EACH_SIGNLESS(ENTRY, "add", FUNCTION_ADD), SHEAF_EACH_SIGNLESS(ENTRY, "sub", FUNCTION_SUB),                  \
        SHEAF_EACH_SIGNLESS(ENTRY, "mul", FUNCTION_MUL), SHEAF_EACH_ELEMENT(ENTRY, "max", FUNCTION_MAX),               \
        SHEAF_EACH_ELEMENT(ENTRY, "min", FUNCTION_MIN)
}}}} // namespace arm_compute::sheaf::cpu
