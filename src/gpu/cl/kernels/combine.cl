// The reductions that round at each step, from a sorted list.

/// A run that is cut resumes from its cells.
KERNEL combine_runs(RUN_PARAMETERS)
{
    Cursor at = first_step(&args.sweep, arrays, get_global_id(0));
    if (!may_lead_runs(&args, state, entries, &at))
    {
        return;
    }
    FOR_EACH_STEP(at, &args.sweep)
    {
        uint next = at.number;
        if (leads_run(&args, entries, next))
        {
            const Offset destination = entries[next].x;
            const uint   count       = piece_size(&args.sweep, at.step) / SIZE;
            const Output cells       = table + (at.table + destination);
            const bool   joins       = args.reduction.include_self || continues_run(entries, next);
            Quad         result      = load_quad(joins ? cells : stream + (at.stream + entries[next].y), count);
            for (next += !joins; next < args.end && entries[next].x == destination; ++next)
            {
                const Quad updates = load_quad(stream + (at.stream + entries[next].y), count);
                result             = combine(result, updates, &args.reduction);
            }
            store_quad(cells, count, result);
        }
    }
}
