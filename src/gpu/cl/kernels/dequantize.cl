// GatherDequantize. Each line of the sweep is a row of dst, and its table offset counts the values of that row.
// An index resolves to the number of a row, since the scales may lie apart from the codes.

KERNEL dequantize_rows(DequantizeArgs args, ConstantArrays arrays, SharedState state, TABLE_PARAMETERS, Input indices,
                       Output dst)
{
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    if (at.step >= args.sweep.length)
    {
        return;
    }
    const Offset row = position_at(&args.indexing, indices + at.index);
    report_if_bad(&args.indexing, row, at.number, state);
    FOR_EACH_STEP(at, &args.sweep)
    {
        const float4 values = row == NOWHERE ? (float4)0 : decode(&args.table, TABLE_ARGUMENTS, row, at.table);
        store_floats(dst + at.stream, args.dst_step, args.dst_format, values_from(&args.table, at.table), values);
    }
}
