// Walking a loop nest, and reading indices on the way.

static inline Offset divide(Offset number, __constant Count *by)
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

static inline void advance(Cursor *at, __constant Offsets *strides, Offset steps)
{
    at->table += steps * (Offset)strides->table;
    at->index += steps * (Offset)strides->index;
    at->stream += steps * (Offset)strides->stream;
}

static inline Cursor start_of_line(__constant Sweep *sweep, Offset line)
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
static inline Cursor first_step(__constant Sweep *sweep, Offset item)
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

static inline uint piece_size(__constant Sweep *sweep, Cursor at)
{
    return at.step + 1 == (Offset)sweep->line.count.value ? sweep->last_piece : sweep->piece;
}

/// Counts blocks in row-major order.
static inline Offset block_number(__constant Sweep *sweep, Cursor at)
{
    return sweep->line_is_block ? at.line : at.line * (Offset)sweep->line.count.value + at.step;
}

static inline bool is_open(uint gate, __global const State *state)
{
    return !((gate & UNLESS_HALTED) && state->halted) && !((gate & IF_ROWS_REPEAT) && state->rows_differ) &&
           !((gate & IF_ROWS_DIFFER) && !state->rows_differ);
}

static inline ulong load_index(__constant Indexing *how, Input tuple, uint component)
{
    return widen(load_bits(tuple + component * (Offset)how->component_stride, how->size), how->size, how->is_signed);
}

static inline ulong position_of(__constant Indexing *how, ulong index, uint component)
{
    return resolve_index(index, how->is_signed, how->limits[component], how->negatives_count_from_end, how->policy);
}

/// The offset in the table that a tuple names, or NOWHERE. If that is an error, it leaves word in the state.
static inline Offset locate(__constant Indexing *how, Input tuple, __global State *state)
{
    Offset target = 0;
    for (uint component = 0; component < how->components; ++component)
    {
        const ulong position = position_of(how, load_index(how, tuple, component), component);
        if (position == NO_POSITION)
        {
            if (how->can_fail)
            {
                atomic_or(&state->suspect, 1);
            }
            return NOWHERE;
        }
        target += (Offset)position * (Offset)how->strides[component];
    }
    return target;
}
