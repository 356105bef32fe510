// Scatters from a sorted list, in which the entries of one destination form a run. The work-items at a run's first
// entry keep its cells in registers to its end, and those at the other entries have nothing to do.
//
// A launch takes one window of the list, which bounds the steps of a work-item however long a run is. The next launch
// resumes the run that the window's end has cut.

#define RUN_PARAMETERS                                                                                                 \
    ListArgs args, ConstantArrays arrays, SharedState state, Output table, __global const OffsetPair *entries,         \
        Input stream

INLINE bool continues_run(__global const OffsetPair *entries, uint number)
{
    return number != 0 && entries[number - 1].x == entries[number].x;
}

/// Whether the work-items at this entry have a run to start or to resume.
INLINE bool leads_run(const ListArgs *args, __global const OffsetPair *entries, uint number)
{
    return entries[number].x != NOWHERE &&
           (number == args->sweep.lines.origin.number || !continues_run(entries, number));
}
