// How a scatter combines an update with its cell. Like Index.h, this is both C++ and OpenCL C.
// The rules work on bits, so that no back end's way with NaN, signed zeros or denormals can enter. Macros stand where
// one text serves several widths, and scalars and vectors alike; they may evaluate an argument more than once.
#ifndef __OPENCL_VERSION__
#pragma once

#include <cstdint>
#endif

/// The values of ScatterFunction.
enum
{
    FUNCTION_UPDATE,
    FUNCTION_ADD,
    FUNCTION_SUB,
    FUNCTION_MAX,
    FUNCTION_MIN,
    FUNCTION_MUL,
    FUNCTION_MEAN
};

/// The bits of +infinity, which tell a float format. An integer type has 0 in their place.
#define F16_INFINITY 0x7C00
#define BF16_INFINITY 0x7F80
#define F32_INFINITY 0x7F800000
#define F64_INFINITY 0x7FF0000000000000

// In the next four, `a` and `b` are the bits of floats as SIGNED integers of the same width. `magnitude` is the largest
// such integer, and `infinity` is the format's.
#define FLOAT_IS_NAN(a, magnitude, infinity) (((a) & (magnitude)) > (infinity))

/// For unequal bits that are not NaN. Two negative floats have the opposite order of their bits. -0 is below +0.
#define FLOAT_IS_ABOVE(a, b) (((a) > (b)) != (((a) & (b)) < 0))

#define FLOAT_MAX(a, b, magnitude, infinity)                                                                           \
    (FLOAT_IS_NAN(a, magnitude, infinity)                            ? (a)                                             \
     : (FLOAT_IS_NAN(b, magnitude, infinity) | FLOAT_IS_ABOVE(b, a)) ? (b)                                             \
                                                                     : (a))
#define FLOAT_MIN(a, b, magnitude, infinity)                                                                           \
    (FLOAT_IS_NAN(a, magnitude, infinity)                            ? (a)                                             \
     : (FLOAT_IS_NAN(b, magnitude, infinity) | FLOAT_IS_ABOVE(a, b)) ? (b)                                             \
                                                                     : (a))

// The 16-bit floats are added and multiplied as F32, and rounded back at each step. F32 has more than twice their
// precision, so the two roundings give the result of one. All bits below are held in unsigned 32-bit integers.
#define BF16_TO_F32(bits) ((bits) << 16)

/// Leaves the nearest BFLOAT16, ties to even, in the upper half. A NaN stays one if its lower half is 0, as it is when
/// a CPU has computed it from BFLOAT16 values.
#define ROUND_TO_BF16(bits) ((bits) + 0x7FFFU + (((bits) >> 16) & 1U))

/// The same in the lower half, for any NaN.
#define F32_TO_BF16(bits) ((((bits) & 0x7FFFFFFFU) > 0x7F800000U ? (bits) | 0x00400000U : ROUND_TO_BF16(bits)) >> 16)

static inline uint32_t f16_to_f32(uint32_t bits)
{
    const uint32_t sign      = (bits & 0x8000U) << 16;
    uint32_t       magnitude = bits & 0x7FFFU;
    uint32_t       bias      = magnitude >= F16_INFINITY ? 224 : 112;
    if (magnitude == 0)
    {
        return sign;
    }
    for (; magnitude < 0x400U; magnitude <<= 1)
    {
        --bias;
    }
    return sign | ((magnitude << 13) + (bias << 23));
}

/// Rounds to nearest, ties to even. A NaN stays one.
static inline uint32_t f32_to_f16(uint32_t bits)
{
    const uint32_t sign      = (bits >> 16) & 0x8000U;
    const uint32_t magnitude = bits & 0x7FFFFFFFU;
    const uint32_t exponent  = magnitude >> 23;
    if (exponent > 142)
    {
        return sign | (magnitude > F32_INFINITY ? 0x7E00U : F16_INFINITY);
    }
    if (exponent < 102)
    {
        return sign;
    }
    const bool     is_normal = exponent > 112;
    const uint32_t exact     = is_normal ? magnitude - (112U << 23) : (magnitude & 0x7FFFFFU) | 0x800000U;
    const uint32_t dropped   = is_normal ? 13 : 126 - exponent;
    return sign | ((exact + (1U << (dropped - 1)) - 1 + ((exact >> dropped) & 1U)) >> dropped);
}

/// The bits of the cell that any update replaces exactly under `function`, for elements of `width` bits.
/// That is how include_self is switched off. A float sum starts from -0, because +0 would absorb an update of -0.
static inline uint64_t identity_of(int function, int width, bool is_signed, uint64_t infinity)
{
    const uint64_t sign = (uint64_t)1 << (width - 1);
    if (infinity != 0)
    {
        const uint64_t one = (infinity >> 1) & infinity;
        return function == FUNCTION_MUL   ? one
               : function == FUNCTION_MIN ? infinity
               : function == FUNCTION_MAX ? sign | infinity
                                          : sign;
    }
    const uint64_t lowest = is_signed ? sign : 0;
    return function == FUNCTION_MUL   ? 1
           : function == FUNCTION_MIN ? (lowest - 1) & (sign | (sign - 1))
           : function == FUNCTION_MAX ? lowest
                                      : 0;
}

/// The Mean of integers, rounded down. `sum` has been added up in 64 bits, with the sign if the type has one.
static inline uint64_t floored_mean(uint64_t sum, bool is_signed, uint64_t terms)
{
    // For a negative x, floor(x / n) = ~(~x / n). A mask takes the place of a branch on the sign.
    const uint64_t if_negative = is_signed ? 0 - (sum >> 63) : 0;
    return ((sum ^ if_negative) / terms) ^ if_negative;
}
