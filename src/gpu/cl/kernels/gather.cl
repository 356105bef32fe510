// All three gathers, and with no index components a plain copy. Neighbouring work-items write neighbouring pieces of
// the stream. One whose steps share an index reads and checks it once.

KERNEL gather(__constant IndexJob *job, __global State *state, Input table, Input indices, Output stream)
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
        move(stream + at.stream, table + (at.table + target), piece_size(sweep, at), sweep->grain, target == NOWHERE);
    }
}

KERNEL fill_with_zeros(__constant IndexJob *job, __global State *state, Output stream)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        move(stream + at.stream, stream, piece_size(&job->sweep, at), job->sweep.grain, true);
    }
}
