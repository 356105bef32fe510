// Lists a scatter's blocks in row-major order, so that later kernels read no index.
// An entry is a pair of offsets: x into the table, or NOWHERE, and y into the stream.

INLINE void list(__global OffsetPair *entries, Offset number, const Cursor *at, Offset target)
{
    STORE_PAIR(Offset, entries, number, (OffsetPair)(target == NOWHERE ? NOWHERE : at->table + target, at->stream));
}

/// If there are claims, which start as zeros, it leaves in each the number of its destination's last block.
KERNEL list_blocks(IndexArgs args, ConstantArrays arrays, SharedState state, Input indices,
                   __global OffsetPair *entries, __global uint *claims, uint cell_shift)
{
    if (!is_open(args.gate, state))
    {
        return;
    }
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    FOR_EACH_STEP(at, &args.sweep)
    {
        const Offset target = locate(&args.indexing, arrays, indices, &at, state);
        list(entries, at.number, &at, target);
        if (claims != 0 && target != NOWHERE)
        {
            atomic_max(&claims[(at.table + target) >> cell_shift], (uint)at.number);
        }
    }
}

/// Exporters write a lookup of rows as one of elements, with each index repeated along its row. This lists each line
/// of the sweep as one block, and notes in the State if some line is not like that. It checks every index.
KERNEL list_rows(IndexArgs args, ConstantArrays arrays, SharedState state, Input indices, __global OffsetPair *entries)
{
    // Most work-items of an ordinary scatter find a difference, and one global atomic per group is enough.
    __local uint any_differs;
    if (get_local_id(0) == 0)
    {
        any_differs = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const Sweep *sweep   = &args.sweep;
    Cursor       at      = first_step(sweep, arrays, get_global_id(0));
    Offset       first   = 0;
    bool         differs = false;
    if (at.step < sweep->length)
    {
        first = resolve(&args.indexing, arrays, indices + (at.index - at.step * sweep->along.index));
    }
    if (at.step == 0)
    {
        list(entries, DIVIDE(get_global_id(0), sweep->lanes), &at, first);
    }
    FOR_EACH_STEP(at, sweep)
    {
        differs |= locate(&args.indexing, arrays, indices, &at, state) != first;
    }
    if (differs)
    {
        atomic_or(&any_differs, 1);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (get_local_id(0) == 0 && any_differs)
    {
        atomic_or(&state->rows_differ, 1);
    }
}
