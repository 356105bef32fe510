// Moving a piece of at most MOVE_BYTES, whatever its type. A full piece is one vector of the widest scalars that its
// alignment allows, so rows of any length and start get wide loads, and nothing past a row's end is touched.

/// A piece whose size is a power of two, to which it is aligned.
INLINE uint4 load_aligned(Input from, uint size)
{
    switch (size)
    {
    case 1: return (uint4)(*from);
    case 2: return (uint4)(*(__global const ushort *)from);
    case 4: return (uint4)(*(__global const uint *)from);
    case 8: return (*(__global const uint2 *)from).xyxy;
    default: return *(__global const uint4 *)from;
    }
}

INLINE void store_aligned(Output to, uint size, uint4 piece)
{
    switch (size)
    {
    case 1: *to = (uchar)piece.x; break;
    case 2: *(__global ushort *)to = (ushort)piece.x; break;
    case 4: *(__global uint *)to = piece.x; break;
    case 8: *(__global uint2 *)to = piece.xy; break;
    default: *(__global uint4 *)to = piece; break;
    }
}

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

/// Both addresses are multiples of `grain`. With `is_zero`, writes zeros and does not read.
INLINE void move(Output to, Input from, uint size, uint grain, bool is_zero)
{
    // Some GPUs split vload4() into four loads, since it promises only the alignment of one scalar.
    if ((size | grain) % MOVE_BYTES == 0)
    {
        store_aligned(to, MOVE_BYTES, is_zero ? (uint4)0 : load_aligned(from, MOVE_BYTES));
    }
    else if ((size | grain) % sizeof(uint) == 0)
    {
        MOVE_AS(uint, 4)
    }
    else if ((size | grain) % sizeof(ushort) == 0)
    {
        MOVE_AS(ushort, 8)
    }
    else
    {
        MOVE_AS(uchar, 16)
    }
}

/// Moves all the pieces of a work-item, which are aligned and of MOVE_BYTES. Work-items alone are too few to hide the
/// wait for memory, so it starts STEPS loads before it waits for the first.
INLINE void move_in_batches(const Sweep *sweep, Cursor at, Input table, Output stream, bool is_zero)
{
    FOR_EACH_BATCH(at, sweep, STEPS)
    {
        uint4 pieces[STEPS];
        UNROLLED(n, STEPS)
        {
            pieces[n] = HAS_STEP(at, sweep, n) && !is_zero
                            ? load_aligned(table + AT_STEP(at, sweep, n, table), MOVE_BYTES)
                            : (uint4)0;
        }
        UNROLLED(n, STEPS)
        {
            if (HAS_STEP(at, sweep, n))
            {
                store_aligned(stream + AT_STEP(at, sweep, n, stream), MOVE_BYTES, pieces[n]);
            }
        }
    }
}
