// The reductions whose result does not depend on the order: sums of integers, and Max and Min of up to 32 bits.
// Pieces are single elements. No update ever retries, so a cell that all of them hit costs no more steps than another.
//
// Atomics have 32 bits. An element of 64 is two words, with a carry between them. A narrower one is moved to the upper
// bits of a word in the workspace, where it adds and compares as it did, and the workspace stands in for the table.

#if BITS == 64
#define WORDS_OF(offset) ((offset) / sizeof(uint))
#else
#define WORDS_OF(offset) ((offset) / SIZE)
#define UNUSED_BITS (32 - BITS)
#define WORD_INFINITY ((uint)FORMAT_INFINITY << UNUSED_BITS)
#define IS_NAN(word) (FORMAT_INFINITY != 0 && FLOAT_IS_NAN(word, (uint)INT_MAX, WORD_INFINITY))

/// A float orders as a signed integer if it is positive, and as an unsigned one in reverse if it is negative. Whoever
/// brings or displaces a NaN stores the one that no update can displace: the greatest or the least in both orders.
#define DEFINE_COMBINE_WORD(name, space)                                                                               \
    INLINE void name(volatile space uint *cell, uint update, uint function, bool is_signed)                            \
    {                                                                                                                  \
        if (function == FUNCTION_ADD || function == FUNCTION_SUB)                                                      \
        {                                                                                                              \
            atomic_add(cell, function == FUNCTION_ADD ? update : -update);                                             \
            return;                                                                                                    \
        }                                                                                                              \
        const bool is_reversed = FORMAT_INFINITY != 0 && as_int(update) < 0;                                           \
        const bool keeps_max   = (function == FUNCTION_MAX) != is_reversed;                                            \
        const bool as_signed   = FORMAT_INFINITY != 0 ? !is_reversed : is_signed;                                      \
        uint       old;                                                                                                \
        if (as_signed)                                                                                                 \
            old = keeps_max ? atomic_max((volatile space int *)cell, as_int(update))                                   \
                            : atomic_min((volatile space int *)cell, as_int(update));                                  \
        else                                                                                                           \
            old = keeps_max ? atomic_max(cell, update) : atomic_min(cell, update);                                     \
        if (IS_NAN(old) || IS_NAN(update))                                                                             \
            atomic_xchg(cell, function == FUNCTION_MAX ? (uint)INT_MAX : UINT_MAX);                                    \
    }
DEFINE_COMBINE_WORD(combine_global_word, __global)
DEFINE_COMBINE_WORD(combine_local_word, __local)

INLINE uint load_word(Input element)
{
    return (uint)load_bits(element, SIZE) << UNUSED_BITS;
}

INLINE uint identity_word(const Reduction *how)
{
    return (uint)identity_of(how->function, BITS, how->is_signed, FORMAT_INFINITY) << UNUSED_BITS;
}
#endif

#define ATOMIC_PARAMETERS                                                                                              \
    ScatterArgs args, ConstantArrays arrays, SharedState state, __global uint *words, Input indices, Input stream

/// Without `reduction.include_self`, it only sets the cells that it hits to the identity, for a second launch to
/// combine.
KERNEL combine_atomically(ATOMIC_PARAMETERS)
{
    if (!is_open(args.gate, state))
    {
        return;
    }
    const Reduction *how = &args.reduction;
    Cursor           at  = first_step(&args.sweep, arrays, get_global_id(0));
    FOR_EACH_STEP(at, &args.sweep)
    {
        const Offset target = locate(&args.indexing, arrays, indices, &at, state);
        if (target == NOWHERE)
        {
            continue;
        }
        __global uint *cell = words + WORDS_OF(at.table + target);
#if BITS == 64
        if (how->include_self)
        {
            const ulong bits   = load_bits(stream + at.stream, SIZE);
            const uint2 halves = as_uint2(how->function == FUNCTION_ADD ? bits : -bits);
            const uint  upper  = halves.y + (atomic_add(cell, halves.x) > ~halves.x);
            if (upper != 0)
            {
                atomic_add(cell + 1, upper);
            }
        }
        else
        {
            atomic_xchg(cell, 0);
            atomic_xchg(cell + 1, 0);
        }
#else
        if (how->include_self)
        {
            combine_global_word(cell, load_word(stream + at.stream), how->function, how->is_signed);
        }
        else
        {
            atomic_xchg(cell, identity_word(how));
        }
#endif
    }
}

#if BITS <= 32
/// A histogram has many updates per cell, and all cores would queue for a few cache lines. So each work-group gathers
/// its share in a table of its own. It leaves alone the cells that this does not change, padding among them.
KERNEL combine_in_small_tables(ATOMIC_PARAMETERS, uint rounds)
{
    __local uint     own[SMALL_TABLE];
    const Reduction *how      = &args.reduction;
    const uint       identity = identity_word(how);
    const Offset     origin   = args.sweep.lines.origin.table;
    const bool       is_on    = is_open(args.gate, state);
    FOR_EACH_IN_GROUP(cell, args.count)
    {
        own[cell] = identity;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint round = 0; round < rounds; ++round)
    {
        Cursor at = first_step(&args.sweep, arrays, (group_number() * rounds + round) * GROUP + get_local_id(0));
        FOR_EACH_STEP(at, &args.sweep)
        {
            const Offset target = is_on ? locate(&args.indexing, arrays, indices, &at, state) : NOWHERE;
            if (target != NOWHERE)
            {
                combine_local_word(&own[WORDS_OF(at.table + target - origin)], load_word(stream + at.stream),
                                   how->function, how->is_signed);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint merging = how->function == FUNCTION_SUB ? FUNCTION_ADD : how->function;
    FOR_EACH_IN_GROUP(cell, args.count)
    {
        if (own[cell] != identity)
        {
            combine_global_word(words + WORDS_OF(origin) + cell, own[cell], merging, how->is_signed);
        }
    }
}
#endif

#if BITS < 32
/// Moves each element of the table to its word, or `is_back` the other way.
KERNEL widen_elements(IndexArgs args, ConstantArrays arrays, SharedState state, __global uchar *table,
                      __global uint *words, uint is_back)
{
    if (!is_open(args.gate, state))
    {
        return;
    }
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    FOR_EACH_STEP(at, &args.sweep)
    {
        if (is_back)
        {
            store_bits(table + at.table, SIZE, words[WORDS_OF(at.stream)] >> UNUSED_BITS);
        }
        else
        {
            words[WORDS_OF(at.stream)] = load_word(table + at.table);
        }
    }
}
#endif
