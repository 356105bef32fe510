// All three gathers, and with no index components a plain copy. Neighbouring work-items write neighbouring pieces of
// the stream. One whose steps share an index reads and checks it once.

/// For blocks of any size and alignment.
KERNEL gather(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream)
{
    __constant Sweep *sweep     = &job->sweep;
    Offset            target    = NOWHERE;
    bool              is_loaded = false;
    FOR_EACH_STEP(at, sweep, get_global_id(0))
    {
        if (!is_loaded)
        {
            target    = locate(&job->indexing, indices + at.index, state);
            is_loaded = sweep->line.strides.index == 0;
        }
        const Input from = target == NOWHERE ? 0 : table + (at.table + target);
        move(stream + at.stream, from, piece_size(sweep, at), sweep->grain, target == NOWHERE);
    }
}

#define UNROLLED_STEPS(step) _Pragma("unroll") for (uint step = 0; step < STEPS; ++step)

/// What locate() gives for each of the first `steps` of some tuples that lie `stride` apart.
INLINE void locate_steps(__constant Indexing *how, Input tuples, Offset stride, uint steps, SharedState state,
                         Offset targets[STEPS])
{
    UNROLLED_STEPS(step)
    {
        targets[step] = 0;
    }
    for (uint component = 0; component < how->components; ++component)
    {
        ulong bits[STEPS];
        UNROLLED_STEPS(step)
        {
            bits[step] = step < steps ? load_index(how, tuples + step * stride, component) : 0;
        }
        UNROLLED_STEPS(step)
        {
            targets[step] = follow(how, targets[step], bits[step], component, state);
        }
    }
}

/// For pieces of one `size`, aligned to it. A work-item starts all its loads before it waits for the first: a gather
/// pays the latency of memory twice, and work-items alone are too few to hide that.
INLINE void gather_aligned(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream,
                           uint size)
{
    __constant Sweep *sweep = &job->sweep;
    const Cursor      first = first_step(sweep, get_global_id(0));
    const Offset      lanes = sweep->lanes.value;
    uint              steps = 0;
    UNROLLED_STEPS(step)
    {
        steps += first.step + step * lanes < (Offset)sweep->line.count.value;
    }
    if (steps == 0)
    {
        return;
    }

    Offset targets[STEPS];
    if (sweep->line.strides.index == 0)
    {
        const Offset shared = locate(&job->indexing, indices + first.index, state);
        UNROLLED_STEPS(step)
        {
            targets[step] = shared;
        }
    }
    else
    {
        locate_steps(&job->indexing, indices + first.index, lanes * (Offset)sweep->line.strides.index, steps, state,
                     targets);
    }

    uint4 pieces[STEPS];
    UNROLLED_STEPS(step)
    {
        const Offset from = first.table + step * lanes * (Offset)sweep->line.strides.table + targets[step];
        pieces[step]      = step < steps && targets[step] != NOWHERE ? load_aligned(table + from, size) : (uint4)0;
    }
    UNROLLED_STEPS(step)
    {
        if (step < steps)
        {
            store_aligned(stream + (first.stream + step * lanes * (Offset)sweep->line.strides.stream), size,
                          pieces[step]);
        }
    }
}

KERNEL gather_1(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream)
{
    gather_aligned(job, state, table, indices, stream, 1);
}

KERNEL gather_2(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream)
{
    gather_aligned(job, state, table, indices, stream, 2);
}

KERNEL gather_4(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream)
{
    gather_aligned(job, state, table, indices, stream, 4);
}

KERNEL gather_8(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream)
{
    gather_aligned(job, state, table, indices, stream, 8);
}

KERNEL gather_16(__constant IndexJob *job, SharedState state, Input table, Input indices, Output stream)
{
    gather_aligned(job, state, table, indices, stream, 16);
}

KERNEL fill_with_zeros(__constant IndexJob *job, SharedState state, Output stream)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        move(stream + at.stream, 0, piece_size(&job->sweep, at), job->sweep.grain, true);
    }
}
