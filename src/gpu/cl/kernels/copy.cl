// The first values of a scatter's dst, and of its workspace.

/// Copies the table to the stream, in aligned pieces of MOVE_BYTES. Without a table, it writes zeros.
KERNEL copy_aligned(IndexArgs args, ConstantArrays arrays, SharedState state, Input table, Output stream)
{
    if (is_open(args.gate, state))
    {
        move_in_batches(&args.sweep, first_step(&args.sweep, arrays, get_global_id(0)), table, stream, table == 0);
    }
}

/// The same for any pieces.
KERNEL copy_unaligned(IndexArgs args, ConstantArrays arrays, SharedState state, Input table, Output stream)
{
    if (!is_open(args.gate, state))
    {
        return;
    }
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    FOR_EACH_STEP(at, &args.sweep)
    {
        move(stream + at.stream, table + at.table, piece_size(&args.sweep, at.step), args.sweep.grain, table == 0);
    }
}
