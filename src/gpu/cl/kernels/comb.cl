// A row that is far longer than k is read only once. It is cut into combs, whose teeth interleave so that neighbouring
// work-items read neighbouring elements. Every winner lies in one of the k combs that have the best maxima, however the
// winners cluster, because no two entries are equal. So the selection searches first the maxima, and then those combs.

KERNEL best_of_combs(__constant TopKJob *job, Input src, __global Entry *to)
{
    const Share share = share_of(job, get_global_id(0));
    if (!exists(job, share))
    {
        return;
    }
    const Input row  = src + start_of_line(&job->row_starts, share.row).table;
    Entry       best = load_entry(job, row, share.part);
    for (uint position = share.part + share.parts; position < job->length; position += share.parts)
    {
        // A later position never wins a tie.
        const Entry entry = load_entry(job, row, position);
        best              = entry.x > best.x ? entry : best;
    }
    STORE_PAIR(KEY, to, share.row * share.parts + share.part, best);
}

/// Lists every tooth of the `run` combs whose maxima were selected, one for each work-item, with fillers for the rest.
KERNEL open_combs(__constant TopKJob *job, Input src, __global const Entry *from, __global Entry *to)
{
    const Share share = share_of(job, get_global_id(0));
    if (!exists(job, share))
    {
        return;
    }
    const uint combs    = job->combs.value;
    const uint tooth    = share.part / job->run;
    const uint place    = from[share.row * job->run + (share.part - tooth * job->run)].y;
    const uint best_at  = job->length - place;
    const uint position = best_at - (uint)divide(best_at, &job->combs) * combs + tooth * combs;
    Entry      entry    = 0;
    if (place != 0 && position < job->length)
    {
        entry = load_entry(job, src + start_of_line(&job->row_starts, share.row).table, position);
    }
    STORE_PAIR(KEY, to, share.row * share.parts + share.part, entry);
}
