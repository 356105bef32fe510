// Scatters without a list. The loops with a stride in dst give partitions, which share no cell and run in parallel.
// The one other loop may hit a cell twice, so it keeps its order. The sweep has the former, and `ordered` the latter.

/// Each work-item has one partition, of at most a Quad at each step.
KERNEL combine_by_item(ScatterArgs args, ConstantArrays arrays, SharedState state, Output table, Input indices,
                       Input stream)
{
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    if (at.step >= args.sweep.length || !is_open(args.gate, state))
    {
        return;
    }
    const uint count = piece_size(&args.sweep, at.step) / SIZE;
    for (uint done = 0; done < (uint)args.count; ++done, ADVANCE(at, args.ordered, 1))
    {
        const Offset target = locate(&args.indexing, arrays, indices, &at, state);
        if (target != NOWHERE)
        {
            const Output cells   = table + (at.table + target);
            const Quad   updates = load_quad(stream + at.stream, count);
            store_quad(cells, count, combine(load_quad(cells, count), updates, &args.reduction));
        }
    }
}

/// Each work-group has one partition, of one element at each step, and takes GROUP steps at a time. Among those that
/// hit the same cell, the work-item of the first applies them all.
KERNEL combine_by_group(ScatterArgs args, ConstantArrays arrays, SharedState state, Output table, Input indices,
                        Input stream)
{
    __local Offset  targets[GROUP];
    __local Element updates[GROUP];
    const uint      own   = get_local_id(0);
    const uint      steps = is_open(args.gate, state) ? args.count : 0;
    Cursor          at    = start_of_line(&args.sweep.lines, arrays, group_number());
    ADVANCE(at, args.ordered, own);
    for (uint done = 0; done < steps; done += GROUP, ADVANCE(at, args.ordered, GROUP))
    {
        const Offset target = done + own < steps ? locate(&args.indexing, arrays, indices, &at, state) : NOWHERE;
        targets[own]        = target;
        updates[own]        = target != NOWHERE ? load_bits(stream + at.stream, SIZE) : 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        uint first = GROUP;
        uint last  = 0;
        for (uint other = 0; other < GROUP; ++other)
        {
            first = min(first, targets[other] == target ? other : GROUP);
            last  = max(last, targets[other] == target ? other : 0);
        }
        if (target != NOWHERE && first == own)
        {
            const Output cell   = table + (at.table + target);
            Quad         result = (Element)load_bits(cell, SIZE);
            for (uint other = own; other <= last; ++other)
            {
                result = targets[other] == target ? combine(result, (Quad)updates[other], &args.reduction) : result;
            }
            store_bits(cell, SIZE, result.x);
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
