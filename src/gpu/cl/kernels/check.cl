// Bad indices. A kernel that meets one keeps the least block number in the State, so nothing has to search for the
// first.

/// For indices that no other kernel reads, or none reads early enough.
KERNEL check_indices(IndexArgs args, ConstantArrays arrays, SharedState state, Input indices)
{
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    FOR_EACH_STEP(at, &args.sweep)
    {
        locate(&args.indexing, arrays, indices, &at, state);
    }
}

/// Each line of the sweep is one block, and its stream offset is the ordinal of its tuple's first component.
INLINE bool record_if_bad(const IndexArgs *args, ConstantArrays arrays, SharedState state, Input indices, Offset block)
{
    const Indexing *how = &args->indexing;
    const Cursor    at  = start_of_line(&args->sweep.lines, arrays, block);
    for (uint component = 0; component < COMPONENTS(how); ++component)
    {
        const ulong bits = load_index(how, indices + at.index, component);
        if (position_of(how, arrays, bits, component) == NOWHERE)
        {
            state->ordinal = at.stream + component;
            state->index   = widen(bits, INDEX_SIZE(how), how->is_signed);
            return true;
        }
    }
    return false;
}

/// Records the run's error, since the indices may have changed by the time the host asks, and counts it for the queue.
/// An earlier error that is not yet among the `reported` is kept instead.
KERNEL finish_run(IndexArgs args, ConstantArrays arrays, SharedState state, Input indices, uint reported,
                  __global uint *errors_in_queue)
{
    if (get_global_id(0) != 0)
    {
        return;
    }
    if (state->first_bad != 0 && state->errors == reported)
    {
        const Offset first = (Offset)~state->first_bad << UNREPORTED_BITS;
        const Offset end   = min(first + (1 << UNREPORTED_BITS), args.sweep.items);
        for (Offset block = first; block < end && !record_if_bad(&args, arrays, state, indices, block); ++block)
        {
        }
        state->errors = reported + 1;
        ++*errors_in_queue;
    }
    state->rows_differed = state->rows_differ;
    state->rows_differ   = 0;
    state->first_bad     = 0;
}
