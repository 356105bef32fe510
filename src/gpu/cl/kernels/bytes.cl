// The types and loads on which the decoders of Formats.h are built, for QUAD values at once.
typedef uchar  uint8_t;
typedef char   int8_t;
typedef uchar4 Codes;

typedef struct
{
    __global const uchar *first;
    Offset                step;  ///< From one byte to the next.
    uint                  count; ///< The values that are wanted. The row may end after them.
} Bytes;

INLINE uchar byte_at(Bytes bytes, uint n)
{
    return bytes.first[n * bytes.step];
}

INLINE float half_at(Bytes bytes, uint n)
{
    return from_f16((ushort4)upsample(byte_at(bytes, n + 1), byte_at(bytes, n))).x;
}

INLINE float float_at(Bytes bytes, uint n)
{
    return as_float(upsample(upsample(byte_at(bytes, n + 3), byte_at(bytes, n + 2)),
                             upsample(byte_at(bytes, n + 1), byte_at(bytes, n))));
}

INLINE Codes bytes_from(Bytes bytes, uint n)
{
    return (Codes)(byte_at(bytes, n), byte_at(bytes, n + LANE(1, bytes.count)),
                   byte_at(bytes, n + LANE(2, bytes.count)), byte_at(bytes, n + LANE(3, bytes.count)));
}

/// `n` is even.
INLINE Codes nibbles_from(Bytes bytes, uint n)
{
    const uchar low  = byte_at(bytes, n / 2);
    const uchar high = byte_at(bytes, (n + LANE(2, bytes.count)) / 2);
    return (Codes)((uchar)(low & 15), (uchar)(low >> 4), (uchar)(high & 15), (uchar)(high >> 4));
}

/// `n` is a multiple of QUAD.
INLINE Codes bits_from(Bytes bytes, uint n)
{
    const Codes bits = (Codes)((uchar)(byte_at(bytes, n / 8) >> n % 8));
    return as_uchar4((bits & (Codes)(1, 2, 4, 8)) != (Codes)0);
}
