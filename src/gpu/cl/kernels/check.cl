// Finding bad indices. A kernel that meets one only raises a flag. One work-group then looks for the first, which
// takes no time when all is well and needs no 64-bit atomics when it is not.

/// For indices that no other kernel reads, or none reads early enough.
KERNEL check_indices(__constant IndexJob *job, SharedState state, Input indices)
{
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        locate(&job->indexing, indices + at.index, state);
    }
}

/// The ordinal and the value of the first bad index among this work-item's share, or NO_POSITION. Each item of the
/// sweep is one tuple, whose stream offset is the ordinal of its first component.
INLINE ulong2 first_bad_of_share(__constant IndexJob *job, Input indices)
{
    for (Offset item = get_local_id(0); item < (Offset)job->sweep.items; item += GROUP)
    {
        const Cursor at = first_step(&job->sweep, item);
        for (uint component = 0; component < job->indexing.components; ++component)
        {
            const ulong bits = load_index(&job->indexing, indices + at.index, component);
            if (position_of(&job->indexing, bits, component) == NO_POSITION)
            {
                return (ulong2)(at.stream + component, widen(bits, job->indexing.size, job->indexing.is_signed));
            }
        }
    }
    return NO_POSITION;
}

/// Records the error, since the indices may have changed by the time the host asks. An earlier error that is not yet
/// among the `reported` is kept instead.
KERNEL find_first_bad(__constant IndexJob *job, SharedState state, Input indices, uint reported)
{
    __local ulong2 found[GROUP];
    found[get_local_id(0)] = state->suspect ? first_bad_of_share(job, indices) : NO_POSITION;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0)
    {
        ulong2 first = found[0];
        for (uint other = 1; state->suspect && other < GROUP; ++other)
        {
            first = found[other].x < first.x ? found[other] : first;
        }
        state->suspect = 0;
        state->halted  = first.x != NO_POSITION;
        if (state->halted && state->errors == reported)
        {
            state->errors  = reported + 1;
            state->ordinal = first.x;
            state->index   = first.y;
        }
    }
}
