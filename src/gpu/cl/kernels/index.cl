// Reading indices, and reporting the bad ones.
//
// PLAIN_INDEX is 4 or 8 in a program for single indices of that size that are neither clamped nor wrapped. It is 0 in
// one that takes all this from its arguments.
#if PLAIN_INDEX
#define COMPONENTS(how) 1
#define INDEX_SIZE(how) PLAIN_INDEX
#define POLICY(how) POLICY_ERROR
#else
#define COMPONENTS(how) ((uint)(how)->components)
#define INDEX_SIZE(how) ((uint)(how)->size)
#define POLICY(how) ((how)->policy)
#endif

#define AXIS(how, arrays, component, member)                                                                           \
    ((component) == 0 ? (how)->first_axis.member : (arrays)->later_axes[(component) - 1].member)

/// Atomics have 32 bits, so a general program reports only the upper bits of a block's number.
#define UNREPORTED_BITS (GENERAL ? 12 : 0)

INLINE ulong load_index(const Indexing *how, Input tuple, uint component)
{
    return load_bits(tuple + component * how->component_stride, INDEX_SIZE(how));
}

/// The position that an index names, or NOWHERE. The rule takes some thirty instructions on a 32-bit GPU, which the
/// usual index skips.
INLINE Offset position_of(const Indexing *how, ConstantArrays arrays, ulong bits, uint component)
{
    if (bits < AXIS(how, arrays, component, plain_limit))
    {
        return bits;
    }
    return resolve_index(widen(bits, INDEX_SIZE(how), how->is_signed), how->is_signed,
                         AXIS(how, arrays, component, limit), how->negatives_count_from_end, POLICY(how));
}

/// The position that a single index names, or NOWHERE.
INLINE Offset position_at(const Indexing *how, Input index)
{
    return position_of(how, 0, load_index(how, index, 0), 0);
}

/// Moves an offset in the table by one component of a tuple, or to NOWHERE.
INLINE Offset follow(const Indexing *how, ConstantArrays arrays, Offset target, ulong bits, uint component)
{
    const Offset position = position_of(how, arrays, bits, component);
    return target == NOWHERE || position == NOWHERE ? NOWHERE
                                                    : target + position * AXIS(how, arrays, component, stride);
}

/// The offset in the table that a tuple names, or NOWHERE.
INLINE Offset resolve(const Indexing *how, ConstantArrays arrays, Input tuple)
{
    Offset target = 0;
    for (uint component = 0; component < COMPONENTS(how); ++component)
    {
        target = follow(how, arrays, target, load_index(how, tuple, component), component);
    }
    return target;
}

INLINE void report_if_bad(const Indexing *how, Offset target, Offset number, SharedState state)
{
    if (target == NOWHERE && how->can_fail)
    {
        atomic_max(&state->first_bad, ~(uint)(number >> UNREPORTED_BITS));
    }
}

/// Resolves the tuple at a cursor, and reports it if that is an error.
INLINE Offset locate(const Indexing *how, ConstantArrays arrays, Input indices, const Cursor *at, SharedState state)
{
    const Offset target = resolve(how, arrays, indices + at->index);
    report_if_bad(how, target, at->number, state);
    return target;
}
