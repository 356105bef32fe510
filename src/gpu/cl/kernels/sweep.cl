// Walking a loop nest.

typedef __constant Arrays *restrict ConstantArrays;

/// Volatile, so that a load which a gate does not ask for is not hoisted to where it would meet an atomic.
typedef volatile __global State *SharedState;

INLINE bool is_open(uint gate, SharedState state)
{
    return !((gate & IF_INDICES_ARE_GOOD) && state->first_bad) && !((gate & IF_ROWS_REPEAT) && state->rows_differ) &&
           !((gate & IF_ROWS_DIFFER) && !state->rows_differ);
}

// These two are macros because their arguments may lie in any address space. Compilers make one instruction of the long
// product, where some libraries take twenty for mul_hi().
#if GENERAL
#define DIVIDE(number, count)                                                                                          \
    ((mul_hi((ulong)(number), ((count).multiplier << 32) - (count).excess) + (number)) >> (count).shift)
#else
#define DIVIDE(number, count)                                                                                          \
    (((uint)((ulong)(uint)(number) * (count).multiplier >> 32) + (uint)(number)) >> (count).shift)
#endif

#define ADVANCE(at, strides, steps)                                                                                    \
    ((at).table += (steps) * (strides).table, (at).index += (steps) * (strides).index,                                 \
     (at).stream += (steps) * (strides).stream, (at).number += (steps) * (strides).number)

/// The offset of an element of a Matrix.
#define ELEMENT(matrix, its_row, column) ((matrix).origin + (its_row) * (matrix).row + (column) * (matrix).step)

/// One step of a sweep.
typedef struct
{
    Offset table;
    Offset index;
    Offset stream;
    Offset number;
    Offset step; ///< Along the line.
} Cursor;

INLINE Cursor start_of_line(const Lines *lines, ConstantArrays arrays, Offset line)
{
    Cursor at   = {lines->origin.table, lines->origin.index, lines->origin.stream, lines->origin.number, 0};
    Offset rest = DIVIDE(line, lines->innermost.count);
    ADVANCE(at, lines->innermost.strides, line - rest * lines->innermost.count.value);
    for (uint level = 0; level < (uint)lines->middle_loops; ++level)
    {
        __constant KernelLoop *loop = &arrays->middle_loops[level];
        line                        = rest;
        rest                        = DIVIDE(line, loop->count);
        ADVANCE(at, loop->strides, line - rest * loop->count.value);
    }
    ADVANCE(at, lines->outermost, rest);
    return at;
}

/// A work-item past the last starts at the end of its line.
INLINE Cursor first_step(const Sweep *sweep, ConstantArrays arrays, Offset item)
{
    const Offset line = DIVIDE(item, sweep->lanes);
    const Offset lane = item - line * sweep->lanes.value;
    const Offset own  = lane & (sweep->warp - 1);
    Cursor       at   = start_of_line(&sweep->lines, arrays, line);
    at.step           = item < sweep->items ? (lane - own) * sweep->steps + own : sweep->length;
    ADVANCE(at, sweep->along, at.step);
    return at;
}

INLINE void skip_steps(Cursor *at, const Sweep *sweep, uint steps)
{
    at->step += steps * sweep->gap;
    ADVANCE(*at, sweep->leap, steps);
}

/// Moves a cursor from a work-item's first step through the others, `batch` at a time.
#define FOR_EACH_BATCH(at, sweep, batch)                                                                               \
    for (uint turn = 0; turn < (uint)(sweep)->steps; turn += batch, skip_steps(&at, sweep, batch))                     \
        if (at.step < (sweep)->length)

#define FOR_EACH_STEP(at, sweep) FOR_EACH_BATCH(at, sweep, 1)

/// Whether the batch at a cursor has an n-th step, and an offset at that step.
#define HAS_STEP(at, sweep, n) ((at).step + (n) * (sweep)->gap < (sweep)->length)
#define AT_STEP(at, sweep, n, operand) ((at).operand + (n) * (sweep)->leap.operand)

INLINE uint piece_size(const Sweep *sweep, Offset step)
{
    return step + 1 == sweep->length ? sweep->last_piece : sweep->piece;
}
