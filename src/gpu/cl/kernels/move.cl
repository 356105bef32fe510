// Moving a piece of at most MOVE_BYTES, whatever its type. A full piece is one vector of the widest scalars that its
// alignment allows, so rows of any length and start get wide loads, and nothing past a row's end is touched.

#define MOVE_AS(type, width)                                                                                           \
    if (size == MOVE_BYTES)                                                                                            \
    {                                                                                                                  \
        vstore##width(is_zero ? (type##width)0 : vload##width(0, (__global const type *)from), 0,                      \
                      (__global type *)to);                                                                            \
        return;                                                                                                        \
    }                                                                                                                  \
    _Pragma("unroll 1") for (uint done = 0; done < size; done += sizeof(type))                                         \
    {                                                                                                                  \
        *(__global type *)(to + done) = is_zero ? 0 : *(__global const type *)(from + done);                           \
    }

/// With `is_zero`, writes zeros and does not read.
static inline void move(Output to, Input from, uint size, uint grain, bool is_zero)
{
    if (grain == 4)
    {
        MOVE_AS(uint, 4)
    }
    else if (grain == 2)
    {
        MOVE_AS(ushort, 8)
    }
    else
    {
        MOVE_AS(uchar, 16)
    }
}
