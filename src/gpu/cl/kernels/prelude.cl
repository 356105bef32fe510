// The start of every program: the types that the shared rules need, and access to memory.
//
// GROUP is the size of every work-group. GENERAL is 0 for the usual build, where offsets have 32 bits and elements are
// aligned to their size, and 1 for the build that takes any size and any stride.
//
// Loops have one trip count for a whole work-group, and test inside whether a work-item has anything to do. PoCL 7.1
// and Rusticl have both miscompiled loops that some work-items left early. Only a loop that follows the data differs.
// A kernel has one loop over its sweep: PoCL 7.1 puts barriers into such loops, and has miscompiled a choice of two.
#pragma OPENCL FP_CONTRACT OFF

typedef uint  uint32_t;
typedef ulong uint64_t;

#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

// Callers pass constants that choose a branch, and structs that must stay in registers. Mesa runs Clang without
// optimisation and then inlines everything itself. If Clang has done that first, it puts the structs in private memory.
#if defined(__OPTIMIZE__) || defined(__SPIR__) // Mesa defines neither.
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

// Operands may share a buffer, but never a byte that is written.
typedef __global const uchar *restrict Input;
typedef __global uchar *restrict Output;

#if GENERAL
typedef ulong  Offset;
typedef ulong2 OffsetPair;
#define LOAD(type, size, from) as_##type(vload##size(0, from))
#define STORE(type, size, to, value) vstore##size(as_uchar##size((type)(value)), 0, to)
#else
typedef uint  Offset;
typedef uint2 OffsetPair;
#define LOAD(type, size, from) (*(__global const type *)(from))
#define STORE(type, size, to, value) (*(__global type *)(to) = (type)(value))
#endif

typedef Offset Word;

#define UNROLLED(counter, count) _Pragma("unroll") for (uint counter = 0; counter < (count); ++counter)

/// Visits `number` = first, first + stride... below `count`, where `first` is below `stride`.
#define FOR_EACH_STRIDED(number, first, stride, count)                                                                 \
    for (Offset done = 0, number = (first); done < (count); done += (stride), number += (stride))                      \
        if (number < (count))

/// Shares the numbers below `count` among the work-items of a group.
#define FOR_EACH_IN_GROUP(number, count) FOR_EACH_STRIDED(number, (uint)get_local_id(0), GROUP, count)

/// get_group_id() would start again from 0 in each part of a launch that the host has cut up.
INLINE Offset group_number(void)
{
    return (Offset)get_global_id(0) / GROUP;
}

/// `pairs[number] = pair`, which Oclgrind reports as uninitialised if the pair has just been put together.
#define STORE_PAIR(member, pairs, number, pair) vstore2(pair, number, (__global member *)(pairs))

/// The offset of an index that names no position.
#define NOWHERE (~(Offset)0)

/// An element of `size` bytes, widened with zeros. All work-items take the same branch, so it costs little.
INLINE ulong load_bits(Input from, uint size)
{
    switch (size)
    {
    case 1: return *from;
    case 2: return LOAD(ushort, 2, from);
    case 4: return LOAD(uint, 4, from);
    default: return LOAD(ulong, 8, from);
    }
}

INLINE void store_bits(Output to, uint size, ulong bits)
{
    switch (size)
    {
    case 1: *to = (uchar)bits; break;
    case 2: STORE(ushort, 2, to, bits); break;
    case 4: STORE(uint, 4, to, bits); break;
    default: STORE(ulong, 8, to, bits); break;
    }
}

/// A lane past the first `count` repeats the last of those.
#define LANE(lane, count) min((uint)(lane), (count) - 1)

/// The first `count` of four elements that lie `step` apart, in one load where that is four neighbours.
INLINE ulong4 load_lanes(Input from, Offset step, uint size, uint count)
{
    if (GENERAL || count != 4 || step != size)
    {
        return (ulong4)(load_bits(from, size), load_bits(from + LANE(1, count) * step, size),
                        load_bits(from + LANE(2, count) * step, size), load_bits(from + LANE(3, count) * step, size));
    }
    switch (size)
    {
    case 1: return convert_ulong4(vload4(0, from));
    case 2: return convert_ulong4(vload4(0, (__global const ushort *)from));
    case 4: return convert_ulong4(vload4(0, (__global const uint *)from));
    default: return vload4(0, (__global const ulong *)from);
    }
}

INLINE void store_lanes(Output to, Offset step, uint size, uint count, ulong4 lanes)
{
    if (GENERAL || count != 4 || step != size)
    {
        store_bits(to, size, lanes.x);
        if (count > 1)
            store_bits(to + step, size, lanes.y);
        if (count > 2)
            store_bits(to + 2 * step, size, lanes.z);
        if (count > 3)
            store_bits(to + 3 * step, size, lanes.w);
        return;
    }
    switch (size)
    {
    case 1: vstore4(convert_uchar4(lanes), 0, to); break;
    case 2: vstore4(convert_ushort4(lanes), 0, (__global ushort *)to); break;
    case 4: vstore4(convert_uint4(lanes), 0, (__global uint *)to); break;
    default: vstore4(lanes, 0, (__global ulong *)to); break;
    }
}

/// Widens an integer of `size` bytes, with its sign if it has one.
INLINE ulong widen(ulong bits, uint size, bool is_signed)
{
    const ulong sign = (ulong)is_signed << (8 * size - 1);
    return (bits ^ sign) - sign;
}

// Every device has these two conversions, without cl_khr_fp16. They are exact, for denormals too.
INLINE float4 from_f16(ushort4 bits)
{
    return vload_half4(0, (const half *)&bits);
}

INLINE ushort4 to_f16(float4 wide)
{
    ushort4 bits;
    vstore_half4_rte(wide, 0, (half *)&bits);
    return bits;
}
