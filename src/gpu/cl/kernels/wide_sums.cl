// Mean, and Add and Sub with wide sums, from a sorted list. They sum in the type Wide, and round once.

/// The sums of a run that is cut, for one piece. It fits in CARRY_BYTES.
typedef struct
{
    Wide sums;
    uint terms;
} Carry;

INLINE Wide mean_of(Wide sums, uint lanes, uint terms, bool is_signed)
{
#if COMPUTES_FLOATS
    return sums / (Wide)terms;
#else
    // A 64-bit division is a thousand instructions on a GPU, and four side by side would not fit in its registers.
    for (uint lane = 0; lane < lanes; ++lane)
    {
        const ulong sum = lane == 0 ? sums.x : lane == 1 ? sums.y : lane == 2 ? sums.z : sums.w;
        sums            = (Wide)(0, 1, 2, 3) == lane ? (Wide)floored_mean(sum, is_signed, terms) : sums;
    }
    return sums;
#endif
}

KERNEL sum_runs(RUN_PARAMETERS, __global const Carry *carried_in, __global Carry *carried_out)
{
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    if (!may_lead_runs(&args, state, entries, &at))
    {
        return;
    }
    const Reduction *how = &args.reduction;
    FOR_EACH_STEP(at, &args.sweep)
    {
        uint next = at.number;
        if (!leads_run(&args, entries, next))
        {
            continue;
        }
        const Offset destination = entries[next].x;
        const uint   count       = piece_size(&args.sweep, at.step) / SIZE;
        const Output cells       = table + (at.table + destination);
        Wide         sums;
        uint         terms = 1;
        if (continues_run(entries, next))
        {
            sums  = carried_in[at.index].sums;
            terms = carried_in[at.index].terms;
        }
        else
        {
            const Quad first = load_quad(how->include_self ? cells : stream + (at.stream + entries[next++].y), count);
            sums             = TO_WIDE(first, how->is_signed);
        }

        for (; next < args.end && entries[next].x == destination; ++next, ++terms)
        {
            const Quad updates = load_quad(stream + (at.stream + entries[next].y), count);
            const Wide term    = TO_WIDE(updates, how->is_signed);
            sums               = how->function == FUNCTION_SUB ? sums - term : sums + term;
        }

        if (next < args.entries && entries[next].x == destination)
        {
            carried_out[at.index].sums  = sums;
            carried_out[at.index].terms = terms;
        }
        else
        {
            const Wide result =
                how->function == FUNCTION_MEAN ? mean_of(sums, args.sweep.piece / SIZE, terms, how->is_signed) : sums;
            store_quad(cells, count, FROM_WIDE(result));
        }
    }
}
