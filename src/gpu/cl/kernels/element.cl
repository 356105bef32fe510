// The arithmetic of one element type, on its bits. This is the one thing that a scatter compiles in: a GPU gives every
// work-item the registers of a kernel's hungriest branch, and 64-bit means would slow the sums of bytes.
//
// BITS is the width and SIGNED the signed integer type of that width. FORMAT_INFINITY is 0 for an integer.
#define Element JOIN(u, SIGNED)
#define Quad JOIN(Element, 4)
#define AS_SIGNED JOIN(as_, SIGNED)
#define SIZE (BITS / 8)

// Sums, products and means are worked out in the type Wide.
#if FORMAT_INFINITY == 0 || (BITS == 64 && !HAS_F64) // Such a device is only ever asked to compare doubles.
typedef ulong Wide;
#define TO_WIDE(bits, is_signed) widen(bits, SIZE, is_signed)
#define FROM_WIDE(wide) (wide)
#define MEAN(sum, is_signed, terms) floored_mean(sum, is_signed, terms)
#else
#define MEAN(sum, is_signed, terms) ((sum) / (Wide)(terms))
#if BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Wide;
#define TO_WIDE(bits, is_signed) as_double(bits)
#define FROM_WIDE(wide) as_ulong(wide)
#elif BITS == 32
typedef float Wide;
#define TO_WIDE(bits, is_signed) as_float(bits)
#define FROM_WIDE(wide) as_uint(wide)
#elif FORMAT_INFINITY == F16_INFINITY
typedef float Wide;
#define TO_WIDE(bits, is_signed) from_f16(bits)
#define FROM_WIDE(wide) to_f16(wide)

// Every device has these two conversions, without cl_khr_fp16. They are exact, for denormals too.
INLINE float from_f16(ushort bits)
{
    return vload_half(0, (const half *)&bits);
}

INLINE ushort to_f16(float wide)
{
    ushort bits;
    vstore_half_rte(wide, 0, (half *)&bits);
    return bits;
}
#else
typedef float Wide;
#define TO_WIDE(bits, is_signed) as_float(BF16_TO_F32((uint)(bits)))
#define FROM_WIDE(wide) F32_TO_BF16(as_uint(wide))
#endif
#endif

INLINE Element extreme(Element cell, Element update, bool is_max, bool is_signed)
{
    const SIGNED a = AS_SIGNED(cell);
    const SIGNED b = AS_SIGNED(update);
#if FORMAT_INFINITY == 0
    return (is_signed ? b > a : update > cell) == is_max ? update : cell;
#else
    const SIGNED magnitude = (Element) ~(Element)0 >> 1;
    return is_max ? FLOAT_MAX(a, b, magnitude, FORMAT_INFINITY) : FLOAT_MIN(a, b, magnitude, FORMAT_INFINITY);
#endif
}

/// Any function but Mean.
INLINE Element combine(Element cell, Element update, uint function, bool is_signed)
{
    if (function == FUNCTION_UPDATE)
    {
        return update;
    }
    if (function == FUNCTION_MAX || function == FUNCTION_MIN)
    {
        return extreme(cell, update, function == FUNCTION_MAX, is_signed);
    }
    const Wide a      = TO_WIDE(cell, false);
    const Wide b      = TO_WIDE(update, false);
    const Wide result = function == FUNCTION_ADD ? a + b : function == FUNCTION_SUB ? a - b : a * b;
    return FROM_WIDE(result);
}

/// The first `count` of four neighbouring elements, in one load where that is all of them.
INLINE Quad load_quad(Input from, uint count)
{
    if (!GENERAL && count == QUAD)
    {
        return vload4(0, (__global const Element *)from);
    }
    return (Quad)((Element)load_bits(from, SIZE), (Element)(count > 1 ? load_bits(from + SIZE, SIZE) : 0),
                  (Element)(count > 2 ? load_bits(from + 2 * SIZE, SIZE) : 0),
                  (Element)(count > 3 ? load_bits(from + 3 * SIZE, SIZE) : 0));
}

/// Runs `ACTION(member, number)` for the first `count` members of a Quad.
#define FOR_EACH_MEMBER(count, ACTION)                                                                                 \
    ACTION(x, 0);                                                                                                      \
    if (count > 1)                                                                                                     \
        ACTION(y, 1);                                                                                                  \
    if (count > 2)                                                                                                     \
        ACTION(z, 2);                                                                                                  \
    if (count > 3)                                                                                                     \
    ACTION(w, 3)

INLINE void store_quad(Output to, uint count, Quad members)
{
    if (!GENERAL && count == QUAD)
    {
        vstore4(members, 0, (__global Element *)to);
        return;
    }
#define STORE_MEMBER(member, number) store_bits(to + number * SIZE, SIZE, members.member)
    FOR_EACH_MEMBER(count, STORE_MEMBER);
}

INLINE Quad combine_quads(Quad cells, Quad updates, uint count, __constant IndexJob *job)
{
#if FORMAT_INFINITY == F32_INFINITY
    // The usual reduction, without a choice of function for each member. Those past `count` are never stored.
    if (job->function == FUNCTION_ADD)
    {
        return as_uint4(as_float4(cells) + as_float4(updates));
    }
#endif
#define COMBINE_MEMBER(member, number)                                                                                 \
    cells.member = combine(cells.member, updates.member, job->function, job->is_signed)
    FOR_EACH_MEMBER(count, COMBINE_MEMBER);
    return cells;
}
