// The scatters that apply each cell's updates one at a time, in row-major order. Pieces are at most a Quad.
// Update never reads a cell, so its buffer may be write-only.

/// Each work-item owns the destinations of its lane, and runs through all the picks.
KERNEL combine_in_lanes(__constant IndexJob *job, SharedState state, Output table, Input indices, Input stream)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(lane, &job->sweep, get_global_id(0))
    {
        const uint count = piece_size(&job->sweep, lane) / SIZE;
        Cursor     at    = lane;
        for (Offset left = job->picks.count.value; left > 0; --left, advance(&at, &job->picks.strides, 1))
        {
            const Offset target = locate(&job->indexing, indices + at.index, state);
            if (target != NOWHERE)
            {
                const Output cells    = table + (at.table + target);
                const Quad   updates  = load_quad(stream + at.stream, count);
                const bool   replaces = job->function == FUNCTION_UPDATE;
                store_quad(cells, count,
                           replaces ? updates : combine_quads(load_quad(cells, count), updates, count, job));
            }
        }
    }
}

/// The sorted entries of one destination.
typedef struct
{
    uint   next;
    Offset destination;
} Run;

/// Reads the run's next updates, unless it is at its end.
INLINE bool take_from_run(Run *run, __constant IndexJob *job, __global const OffsetPair *entries, Input stream,
                          uint count, Quad *updates)
{
    if (run->next == (uint)job->blocks || entries[run->next].x != run->destination)
    {
        return false;
    }
    *updates = load_quad(stream + entries[run->next++].y, count);
    return true;
}

INLINE Quad mean_of_run(Quad first, Run run, __constant IndexJob *job, __global const OffsetPair *entries, Input stream,
                        uint count)
{
    Wide sums[QUAD] = {0};
    uint terms      = 1;
#define START_SUM(member, number) sums[number] = TO_WIDE(first.member, job->is_signed)
    FOR_EACH_MEMBER(count, START_SUM);
    for (Quad updates; take_from_run(&run, job, entries, stream, count, &updates); ++terms)
    {
#define ADD_TERM(member, number) sums[number] += TO_WIDE(updates.member, job->is_signed)
        FOR_EACH_MEMBER(count, ADD_TERM);
    }
#define DIVIDE_SUM(member, number) first.member = FROM_WIDE(MEAN(sums[number], job->is_signed, terms))
    FOR_EACH_MEMBER(count, DIVIDE_SUM);
    return first;
}

/// The sweep's blocks are the sorted entries. The work-items at the first entry of a destination keep its cells in
/// registers to the end of the run, and those at the others have nothing to do.
KERNEL combine_runs(__constant IndexJob *job, SharedState state, Output table, __global const OffsetPair *entries,
                    Input stream)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        const uint first = block_number(&job->sweep, at);
        Run        run   = {first, entries[first].x};
        if (run.destination == NOWHERE || (first != 0 && entries[first - 1].x == run.destination))
        {
            continue;
        }
        const uint   count  = piece_size(&job->sweep, at) / SIZE;
        const Input  terms  = stream + at.stream;
        const Output cells  = table + (at.table + run.destination);
        const bool   joins  = job->include_self && job->function != FUNCTION_UPDATE;
        Quad         result = load_quad(joins ? cells : terms + entries[run.next++].y, count);
        if (job->function == FUNCTION_MEAN)
        {
            result = mean_of_run(result, run, job, entries, terms, count);
        }
        else
        {
            for (Quad updates; take_from_run(&run, job, entries, terms, count, &updates);)
            {
                result = combine_quads(result, updates, count, job);
            }
        }
        store_quad(cells, count, result);
    }
}
