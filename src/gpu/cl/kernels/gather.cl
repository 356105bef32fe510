// All three gathers. Neighbouring work-items write neighbouring pieces of the stream.

#define GATHER_PARAMETERS                                                                                              \
    GatherArgs args, ConstantArrays arrays, SharedState state, Input table, Input indices, Output stream

/// For aligned pieces of MOVE_BYTES, where a whole line has one index.
KERNEL gather_rows(GATHER_PARAMETERS)
{
    Cursor       at     = first_step(&args.sweep, arrays, get_global_id(0));
    const Offset target = at.step < args.sweep.length ? locate(&args.indexing, arrays, indices, &at, state) : NOWHERE;
    at.table += target;
    move_in_batches(&args.sweep, at, table, stream, target == NOWHERE);
}

/// Gathers a batch with all its loads in flight at once, if it is whole and every index is its own position.
INLINE bool gather_plain_batch(const GatherArgs *args, ConstantArrays arrays, Cursor at, Input table, Input indices,
                               Output stream, uint size)
{
    const Sweep    *sweep = &args->sweep;
    const Indexing *how   = &args->indexing;
    if (!HAS_STEP(at, sweep, STEPS - 1))
    {
        return false;
    }
    bool   is_plain = true;
    Offset targets[STEPS];
    UNROLLED(n, STEPS)
    {
        targets[n] = AT_STEP(at, sweep, n, table);
    }
    for (uint component = 0; component < COMPONENTS(how); ++component)
    {
        UNROLLED(n, STEPS)
        {
            const ulong bits = load_index(how, indices + AT_STEP(at, sweep, n, index), component);
            is_plain &= bits < AXIS(how, arrays, component, plain_limit);
            targets[n] += (Offset)bits * AXIS(how, arrays, component, stride);
        }
    }
    if (is_plain)
    {
        uint4 pieces[STEPS];
        UNROLLED(n, STEPS)
        {
            pieces[n] = load_aligned(table + targets[n], size);
        }
        UNROLLED(n, STEPS)
        {
            store_aligned(stream + AT_STEP(at, sweep, n, stream), size, pieces[n]);
        }
    }
    return is_plain;
}

/// For pieces of one `size`, aligned to it, where each step may have an index of its own.
INLINE void gather_aligned(const GatherArgs *args, ConstantArrays arrays, SharedState state, Input table, Input indices,
                           Output stream, Cursor first, uint size)
{
    const Sweep *sweep = &args->sweep;
    FOR_EACH_BATCH(first, sweep, STEPS)
    {
        if (gather_plain_batch(args, arrays, first, table, indices, stream, size))
        {
            continue;
        }
        Cursor at = first;
        _Pragma("unroll 1") for (uint n = 0; n < STEPS; ++n, skip_steps(&at, sweep, 1))
        {
            if (at.step < sweep->length)
            {
                const Offset target = locate(&args->indexing, arrays, indices, &at, state);
                store_aligned(stream + at.stream, size,
                              target == NOWHERE ? (uint4)0 : load_aligned(table + (at.table + target), size));
            }
        }
    }
}

#define GATHER_ALIGNED(first, size) gather_aligned(&args, arrays, state, table, indices, stream, first, size)

KERNEL gather_1(GATHER_PARAMETERS)
{
    GATHER_ALIGNED(first_step(&args.sweep, arrays, get_global_id(0)), 1);
}

KERNEL gather_2(GATHER_PARAMETERS)
{
    GATHER_ALIGNED(first_step(&args.sweep, arrays, get_global_id(0)), 2);
}

KERNEL gather_4(GATHER_PARAMETERS)
{
    GATHER_ALIGNED(first_step(&args.sweep, arrays, get_global_id(0)), 4);
}

KERNEL gather_8(GATHER_PARAMETERS)
{
    GATHER_ALIGNED(first_step(&args.sweep, arrays, get_global_id(0)), 8);
}

/// Also for rows too short to repay a work-item's start. It takes the same piece of several, and its neighbours the
/// other pieces.
KERNEL gather_16(GATHER_PARAMETERS)
{
    const Offset item  = DIVIDE(get_global_id(0), args.pieces);
    const Offset piece = (Offset)get_global_id(0) - item * args.pieces.value;
    Cursor       first = first_step(&args.sweep, arrays, item);
    first.table += piece * MOVE_BYTES;
    first.stream += piece * MOVE_BYTES;
    GATHER_ALIGNED(first, MOVE_BYTES);
}

/// For blocks of any size and alignment.
KERNEL gather_unaligned(GATHER_PARAMETERS)
{
    const Sweep *sweep  = &args.sweep;
    Cursor       at     = first_step(sweep, arrays, get_global_id(0));
    Offset       target = NOWHERE;
    FOR_EACH_STEP(at, sweep)
    {
        if (turn == 0 || sweep->along.index != 0)
        {
            target = locate(&args.indexing, arrays, indices, &at, state);
        }
        move(stream + at.stream, table + (at.table + target), piece_size(sweep, at.step), sweep->grain,
             target == NOWHERE);
    }
}
