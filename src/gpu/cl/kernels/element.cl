// The arithmetic of one element type, on the bits of four elements at once. The type is compiled in, because a GPU
// gives every work-item the registers that the widest branch of a kernel needs. With 64-bit elements, a general
// program, which reads them by bytes and has 64-bit offsets, needs more than Mali has, and spills some to private
// memory.
//
// BITS is the width and SIGNED the signed integer type of that width. FORMAT_INFINITY is 0 for an integer. ONLY_ADDS is
// 1 in a program for Add, and 0 in one that takes the function from its arguments.
#define Element JOIN(u, SIGNED)
#define Quad JOIN(Element, 4)
#define SignedQuad JOIN(SIGNED, 4)
#define AS(type) JOIN(as_, type)
#define CONVERT(type) JOIN(convert_, type)
#define SIZE (BITS / 8)

/// A device without F64 is only ever asked to compare doubles.
#define COMPUTES_FLOATS (FORMAT_INFINITY != 0 && (BITS != 64 || HAS_F64))

// Means, and the sums and products of floats, are worked out in the type Wide.
#if !COMPUTES_FLOATS
typedef ulong4 Wide;
#define TO_WIDE(bits, is_signed) ((is_signed) ? as_ulong4(convert_long4(AS(SignedQuad)(bits))) : convert_ulong4(bits))
#define FROM_WIDE(wide) CONVERT(Quad)(wide)
#elif BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double4 Wide;
#define TO_WIDE(bits, is_signed) as_double4(bits)
#define FROM_WIDE(wide) as_ulong4(wide)
#elif BITS == 32
typedef float4 Wide;
#define TO_WIDE(bits, is_signed) as_float4(bits)
#define FROM_WIDE(wide) as_uint4(wide)
#elif FORMAT_INFINITY == F16_INFINITY
typedef float4 Wide;
#define TO_WIDE(bits, is_signed) from_f16(bits)
#define FROM_WIDE(wide) to_f16(wide)
#else
typedef float4 Wide;
#define TO_WIDE(bits, is_signed) as_float4(BF16_TO_F32(convert_uint4(bits)))
#define FROM_WIDE(wide) convert_ushort4(F32_TO_BF16(as_uint4(wide)))
#endif

// The rules mix these with literals, which no vector that is narrower than int allows.
#if BITS == 64
#define Compared long4
#else
#define Compared int4
#endif

INLINE Quad extreme(Quad cells, Quad updates, bool is_max, bool is_signed)
{
#if FORMAT_INFINITY == 0
    const SignedQuad is_above = is_signed ? AS(SignedQuad)(updates) > AS(SignedQuad)(cells) : updates > cells;
    return is_max ? select(cells, updates, is_above) : select(updates, cells, is_above);
#else
    const Compared a         = CONVERT(Compared)(AS(SignedQuad)(cells));
    const Compared b         = CONVERT(Compared)(AS(SignedQuad)(updates));
    const Compared magnitude = (SIGNED)((Element) ~(Element)0 >> 1);
    const Compared infinity  = FORMAT_INFINITY;
    return CONVERT(Quad)(is_max ? FLOAT_MAX(a, b, magnitude, infinity) : FLOAT_MIN(a, b, magnitude, infinity));
#endif
}

/// Any function but Update and Mean.
INLINE Quad combine(Quad cells, Quad updates, const Reduction *how)
{
    const uint function = ONLY_ADDS ? FUNCTION_ADD : how->function;
    if (function == FUNCTION_MAX || function == FUNCTION_MIN)
    {
        return extreme(cells, updates, function == FUNCTION_MAX, how->is_signed);
    }
#define COMPUTE(a, b) (function == FUNCTION_ADD ? a + b : function == FUNCTION_SUB ? a - b : a * b)
#if COMPUTES_FLOATS
    const Wide a      = TO_WIDE(cells, false);
    const Wide b      = TO_WIDE(updates, false);
    const Wide result = COMPUTE(a, b);
    return FROM_WIDE(result);
#else
    return COMPUTE(cells, updates);
#endif
}

INLINE Quad load_quad(Input from, uint count)
{
    return CONVERT(Quad)(load_lanes(from, SIZE, SIZE, count));
}

INLINE void store_quad(Output to, uint count, Quad members)
{
    store_lanes(to, SIZE, SIZE, count, convert_ulong4(members));
}
