// A row that is far longer than k is read only once. It is cut into combs, whose teeth interleave so that neighbouring
// work-items read neighbouring elements. Every winner lies in one of the k combs that have the best maxima, however the
// winners cluster, because no two entries are equal. So the selection searches first the maxima, and then those combs.

#define Keys JOIN(KEY, 4)

#define ACROSS(extreme, lanes) extreme(extreme(lanes.x, lanes.y), extreme(lanes.z, lanes.w))

KERNEL best_of_combs(__constant TopKJob *job, Input src, __global Entry *to)
{
    const Share share = share_of(job, get_global_id(0));
    if (!exists(job, share))
    {
        return;
    }
    const Input row  = src + start_of_line(&job->row_starts, share.row).table;
    const uint  step = share.parts;
    uint        next = share.part;

    // Four loads are in flight at once. Every comb has that many teeth, and a later one never wins a tie.
    Keys keys      = 0;
    Keys positions = (Keys)(0, 1, 2, 3) * step + next;
    for (Keys at = positions; next + 3 * step < job->length; next += 4 * step, at += 4 * step)
    {
        const Keys bits = (Keys)(bits_at(job, row, next), bits_at(job, row, next + step),
                                 bits_at(job, row, next + 2 * step), bits_at(job, row, next + 3 * step));
        const Keys more = KEYS_OF(Keys, bits, job);
        positions       = more > keys ? at : positions;
        keys            = max(more, keys);
    }
    const KEY  key    = ACROSS(max, keys);
    const Keys places = keys == key ? job->length - positions : 0;
    Entry      best   = (Entry)(key, ACROSS(max, places));
    for (; next < job->length; next += step)
    {
        const Entry entry = load_entry(job, row, next);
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
