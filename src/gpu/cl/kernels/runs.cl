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

/// Where a line lies along a block it has one entry, and the work-items of most entries can leave at once.
INLINE bool may_lead_runs(const ListArgs *args, SharedState state, __global const OffsetPair *entries, const Cursor *at)
{
    return at->step < args->sweep.length && is_open(args->gate, state) &&
           (args->sweep.along.number != 0 || leads_run(args, entries, at->number));
}
