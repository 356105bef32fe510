// Update, in two launches. Every block claims its destination with an atomic maximum of its own number, so the last
// in row-major order wins. Then the winners are copied. Claims start as zeros.

/// The claim on the destination of the block at the cursor.
INLINE uint cell_of(__constant IndexJob *job, Cursor at, Offset target)
{
    const Offset within_block = job->sweep.line_is_block ? at.step * job->sweep.piece : 0;
    return (at.table + target - within_block - (Offset)job->sweep.origin.table) >> job->cell_shift;
}

KERNEL claim_cells(__constant IndexJob *job, SharedState state, Input indices, __global uint *claims)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        const Offset target = locate(&job->indexing, indices + at.index, state);
        if (target != NOWHERE)
        {
            atomic_max(&claims[cell_of(job, at, target)], (uint)block_number(&job->sweep, at));
        }
    }
}

KERNEL copy_winners(__constant IndexJob *job, SharedState state, Output table, Input indices, Input stream,
                    __global const uint *claims)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    __constant Sweep *sweep = &job->sweep;
    FOR_EACH_STEP(at, sweep, get_global_id(0))
    {
        const Offset target = locate(&job->indexing, indices + at.index, state);
        if (target != NOWHERE && claims[cell_of(job, at, target)] == block_number(sweep, at))
        {
            move(table + (at.table + target), stream + at.stream, piece_size(sweep, at), sweep->grain, false);
        }
    }
}
