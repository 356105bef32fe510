// All three gathers. Neighbouring work-items write neighbouring pieces of the stream.
//
// A gather waits for memory twice, and work-items alone are too few to hide that. So, where pieces are aligned, a
// work-item starts all its loads before it waits for the first.

#define GATHER_PARAMETERS                                                                                              \
    IndexArgs args, ConstantArrays arrays, SharedState state, Input table, Input indices, Output stream

/// Whether a work-item has an n-th step, and an offset at that step.
#define HAS_STEP(n) (first.step + (n) * sweep->lanes.value < sweep->length)
#define AT_STEP(n, operand) (first.operand + (n) * sweep->lanes.value * sweep->along.operand)

/// For aligned pieces of MOVE_BYTES, where a whole line has one index.
KERNEL gather_rows(GATHER_PARAMETERS)
{
    const Sweep *sweep = &args.sweep;
    const Cursor first = first_step(sweep, arrays, get_global_id(0));
    if (!HAS_STEP(0))
    {
        return;
    }
    const Offset target = locate(&args.indexing, arrays, indices, &first, state);
    uint4        pieces[STEPS];
    UNROLLED(n, STEPS)
    {
        pieces[n] = HAS_STEP(n) && target != NOWHERE ? load_aligned(table + (AT_STEP(n, table) + target), MOVE_BYTES)
                                                     : (uint4)0;
    }
    UNROLLED(n, STEPS)
    {
        if (HAS_STEP(n))
        {
            store_aligned(stream + AT_STEP(n, stream), MOVE_BYTES, pieces[n]);
        }
    }
}

/// For pieces of one `size`, aligned to it, where each step may have an index of its own.
INLINE void gather_aligned(const IndexArgs *args, ConstantArrays arrays, SharedState state, Input table, Input indices,
                           Output stream, uint size)
{
    const Sweep    *sweep = &args->sweep;
    const Indexing *how   = &args->indexing;
    const Cursor    first = first_step(sweep, arrays, get_global_id(0));
    if (!HAS_STEP(0))
    {
        return;
    }
    Offset targets[STEPS];
    UNROLLED(n, STEPS)
    {
        targets[n] = 0;
    }
    for (uint component = 0; component < COMPONENTS(how); ++component)
    {
        ulong bits[STEPS];
        UNROLLED(n, STEPS)
        {
            bits[n] = HAS_STEP(n) ? load_index(how, indices + AT_STEP(n, index), component) : 0;
        }
        UNROLLED(n, STEPS)
        {
            targets[n] = follow(how, arrays, targets[n], bits[n], component);
        }
    }

    uint4 pieces[STEPS];
    UNROLLED(n, STEPS)
    {
        pieces[n] = 0;
        if (HAS_STEP(n))
        {
            report_if_bad(how, targets[n], AT_STEP(n, number), state);
            if (targets[n] != NOWHERE)
            {
                pieces[n] = load_aligned(table + (AT_STEP(n, table) + targets[n]), size);
            }
        }
    }
    UNROLLED(n, STEPS)
    {
        if (HAS_STEP(n))
        {
            store_aligned(stream + AT_STEP(n, stream), size, pieces[n]);
        }
    }
}

KERNEL gather_1(GATHER_PARAMETERS)
{
    gather_aligned(&args, arrays, state, table, indices, stream, 1);
}

KERNEL gather_2(GATHER_PARAMETERS)
{
    gather_aligned(&args, arrays, state, table, indices, stream, 2);
}

KERNEL gather_4(GATHER_PARAMETERS)
{
    gather_aligned(&args, arrays, state, table, indices, stream, 4);
}

KERNEL gather_8(GATHER_PARAMETERS)
{
    gather_aligned(&args, arrays, state, table, indices, stream, 8);
}

KERNEL gather_16(GATHER_PARAMETERS)
{
    gather_aligned(&args, arrays, state, table, indices, stream, 16);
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
