// Update only moves bits, so one program serves every type. It never reads dst, which may be write-only.

/// As combine_by_item in partitions.cl.
KERNEL update_by_item(ScatterArgs args, ConstantArrays arrays, SharedState state, Output table, Input indices,
                      Input stream)
{
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    if (at.step >= args.sweep.length || !is_open(args.gate, state))
    {
        return;
    }
    const uint size = piece_size(&args.sweep, at.step);
    for (uint done = 0; done < (uint)args.count; ++done, ADVANCE(at, args.ordered, 1))
    {
        const Offset target = locate(&args.indexing, arrays, indices, &at, state);
        if (target != NOWHERE)
        {
            move(table + (at.table + target), stream + at.stream, size, args.sweep.grain, false);
        }
    }
}

/// Copies the last block of each destination. That is the one whose number is in the destination's claim, or
/// without claims the one that ends a run of the sorted entries.
KERNEL copy_last_blocks(ListArgs args, ConstantArrays arrays, SharedState state, Output table,
                        __global const OffsetPair *entries, Input stream, __global const uint *claims)
{
    if (!is_open(args.gate, state))
    {
        return;
    }
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    FOR_EACH_STEP(at, &args.sweep)
    {
        const OffsetPair entry = entries[at.number];
        if (entry.x != NOWHERE && (claims != 0 ? claims[entry.x >> args.cell_shift] == at.number
                                               : at.number + 1 == args.entries || entries[at.number + 1].x != entry.x))
        {
            move(table + (at.table + entry.x), stream + (at.stream + entry.y), piece_size(&args.sweep, at.step),
                 args.sweep.grain, false);
        }
    }
}
