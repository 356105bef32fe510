// Walking a loop nest, and reading indices on the way.

typedef __global State *restrict SharedState;

INLINE Offset divide(Offset number, __constant Count *by)
{
#if GENERAL
    return number / by->value;
#else
    return (mul_hi(number, by->multiplier) + number) >> by->shift;
#endif
}

/// One step of a sweep.
typedef struct
{
    Offset table;
    Offset index;
    Offset stream;
    Offset line; ///< Counts the steps of the outer loops, in row-major order.
    Offset step; ///< Along the line.
} Cursor;

INLINE void advance(Cursor *at, __constant Offsets *strides, Offset steps)
{
    at->table += steps * (Offset)strides->table;
    at->index += steps * (Offset)strides->index;
    at->stream += steps * (Offset)strides->stream;
}

INLINE Cursor start_of_line(__constant Sweep *sweep, Offset line)
{
    Cursor at = {(Offset)sweep->origin.table, (Offset)sweep->origin.index, (Offset)sweep->origin.stream, line, 0};
    for (uint level = 0; level < (uint)sweep->depth; ++level)
    {
        __constant KernelLoop *loop = &sweep->outer[level];
        const Offset           rest = divide(line, &loop->count);
        advance(&at, &loop->strides, line - rest * (Offset)loop->count.value);
        line = rest;
    }
    return at;
}

/// A work-item past the last starts at the end of its line.
INLINE Cursor first_step(__constant Sweep *sweep, Offset item)
{
    Cursor at = start_of_line(sweep, divide(item, &sweep->lanes));
    at.step =
        item < (Offset)sweep->items ? item - at.line * (Offset)sweep->lanes.value : (Offset)sweep->line.count.value;
    advance(&at, &sweep->line.strides, at.step);
    return at;
}

#define FOR_EACH_STEP(at, sweep, item)                                                                                 \
    for (Cursor at = first_step(sweep, item); at.step < (Offset)(sweep)->line.count.value;                             \
         at.step += (Offset)(sweep)->lanes.value, advance(&at, &(sweep)->line.strides, (Offset)(sweep)->lanes.value))

INLINE uint piece_size(__constant Sweep *sweep, Cursor at)
{
    return at.step + 1 == (Offset)sweep->line.count.value ? sweep->last_piece : sweep->piece;
}

/// Counts blocks in row-major order.
INLINE Offset block_number(__constant Sweep *sweep, Cursor at)
{
    return sweep->line_is_block ? at.line : at.line * (Offset)sweep->line.count.value + at.step;
}

INLINE bool is_open(uint gate, SharedState state)
{
    return !((gate & UNLESS_HALTED) && state->halted) && !((gate & IF_ROWS_REPEAT) && state->rows_differ) &&
           !((gate & IF_ROWS_DIFFER) && !state->rows_differ);
}

INLINE ulong load_index(__constant Indexing *how, Input tuple, uint component)
{
    return load_bits(tuple + component * (Offset)how->component_stride, how->size);
}

INLINE ulong position_of(__constant Indexing *how, ulong bits, uint component)
{
    return resolve_index(widen(bits, how->size, how->is_signed), how->is_signed, how->axes[component].limit,
                         how->negatives_count_from_end, how->policy);
}

/// Moves an offset in the table by one component of a tuple, or to NOWHERE. If that is an error, it leaves word in the
/// state. The rule takes some thirty instructions on a 32-bit GPU, which the usual index skips.
INLINE Offset follow(__constant Indexing *how, Offset target, ulong bits, uint component, SharedState state)
{
    __constant KernelAxis *axis     = &how->axes[component];
    Offset                 position = bits;
    if (bits >= axis->plain_limit)
    {
        const ulong resolved = position_of(how, bits, component);
        if (resolved == NO_POSITION)
        {
            if (how->can_fail)
            {
                atomic_or(&state->suspect, 1);
            }
            return NOWHERE;
        }
        position = resolved;
    }
    return target == NOWHERE ? NOWHERE : target + position * (Offset)axis->stride;
}

/// The offset in the table that a tuple names, or NOWHERE.
INLINE Offset locate(__constant Indexing *how, Input tuple, SharedState state)
{
    Offset target = 0;
    for (uint component = 0; component < how->components; ++component)
    {
        target = follow(how, target, load_index(how, tuple, component), component, state);
    }
    return target;
}
