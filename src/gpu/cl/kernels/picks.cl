// The lists that tell GatherReduce its picks: checking them, and turning sorted ids into offsets.
// The offsets or ids are numbered first and the indices after them, which is the order in which errors are reported.

INLINE ulong segment_entry(const Segments *segments, Input list, uint number)
{
    return widen(load_bits(list + ELEMENT(segments->list, 0, number), segments->size), segments->size,
                 segments->is_signed);
}

INLINE ulong index_of_pick(const CheckArgs *args, Input indices, uint pick)
{
    return load_index(&args->indexing, indices + ELEMENT(args->indices, DIVIDE(pick, args->row_length), pick), 0);
}

INLINE bool is_bad_entry(const CheckArgs *args, Input list, uint number)
{
    const Segments *segments = &args->segments;
    const ulong     entry    = segment_entry(segments, list, number);
    if (args->are_ids)
    {
        return entry >= segments->count;
    }
    return entry > segments->picks || (number == segments->count && entry != segments->picks) ||
           (number == 0 ? entry != 0 : entry < segment_entry(segments, list, number - 1));
}

/// If there are `pairs`, it also lists each id with its pick, for the sort.
KERNEL check_picks(CheckArgs args, ConstantArrays arrays, SharedState state, Input list, Input indices,
                   __global OffsetPair *pairs)
{
    const Offset number = get_global_id(0);
    if (pairs != 0 && number < args.entries)
    {
        STORE_PAIR(Offset, pairs, number, (OffsetPair)((Offset)segment_entry(&args.segments, list, number), number));
    }
    if (number < args.items &&
        (number < args.entries
             ? is_bad_entry(&args, list, number)
             : position_of(&args.indexing, arrays, index_of_pick(&args, indices, number - args.entries), 0) == NOWHERE))
    {
        atomic_max(&state->first_bad, ~(uint)number);
    }
}

/// The counterpart of finish_run.
KERNEL finish_picks(CheckArgs args, ConstantArrays arrays, SharedState state, Input list, Input indices, uint reported,
                    __global uint *errors_in_queue)
{
    if (get_global_id(0) != 0)
    {
        return;
    }
    if (state->first_bad != 0 && state->errors == reported)
    {
        const uint number = ~state->first_bad;
        state->ordinal    = number;
        state->index      = number < args.entries ? segment_entry(&args.segments, list, number)
                                                  : widen(index_of_pick(&args, indices, number - args.entries),
                                                          args.indexing.size, args.indexing.is_signed);
        state->errors     = reported + 1;
        ++*errors_in_queue;
    }
    state->first_bad = 0;
}

/// Searches the sorted (id, pick) pairs for the start of each segment, and for the end of the last.
KERNEL find_offsets(Segments segments, ConstantArrays arrays, SharedState state, __global const OffsetPair *sorted,
                    __global uint *offsets)
{
    const Offset segment = get_global_id(0);
    if (segment > segments.count || !is_open(IF_INDICES_ARE_GOOD, state))
    {
        return;
    }
    uint before = 0;
    for (uint step = 1U << (31 - clz((uint)segments.picks)); step != 0; step /= 2)
    {
        if (before + step <= segments.picks && sorted[before + step - 1].x < segment)
        {
            before += step;
        }
    }
    offsets[segment] = before;
}
