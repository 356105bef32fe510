// A stable sort of a scatter's blocks by destination. An entry is a pair of offsets: x into the table, or NOWHERE, and
// y into the stream. It is a radix sort, lowest digit first, on only those bits in which destinations differ. A pass
// counts the digits of each tile, sums those counts, and moves the entries; one tile alone needs only the last step.

#define TILE (GROUP * SORT_CHUNK)

/// Exporters write a lookup of rows as one of elements, with each index repeated along its row. If all rows are like
/// that, it is enough to sort the rows. The line of the sweep runs along a row.
KERNEL compare_rows(__constant IndexJob *job, SharedState state, Input indices)
{
    const uint size    = job->indexing.size;
    bool       differs = false;
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        const Offset first = at.index - at.step * (Offset)job->sweep.line.strides.index;
        differs |= load_bits(indices + at.index, size) != load_bits(indices + first, size);
    }

    // Most work-items of an ordinary scatter have this to say, and one atomic per group is enough.
    __local uint any_differs;
    if (get_local_id(0) == 0)
    {
        any_differs = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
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

KERNEL list_blocks(__constant IndexJob *job, SharedState state, Input indices, __global OffsetPair *entries)
{
    if (!is_open(job->gate, state))
    {
        return;
    }
    FOR_EACH_STEP(at, &job->sweep, get_global_id(0))
    {
        const Offset target = locate(&job->indexing, indices + at.index, state);
        STORE_PAIR(Offset, entries, block_number(&job->sweep, at),
                   (OffsetPair)(target == NOWHERE ? NOWHERE : at.table + target, at.stream));
    }
}

INLINE uint digit_of(__constant SortJob *job, OffsetPair entry)
{
    return (entry.x >> job->shift) % SORT_DIGITS;
}

/// A closed gate empties the tile, so that no barrier is conditional.
INLINE uint entries_of_tile(__constant SortJob *job, SharedState state)
{
    return is_open(job->gate, state) ? min(job->entries - (uint)get_group_id(0) * TILE, (uint)TILE) : 0;
}

/// Each digit has a row of counts: one for each tile, and a last for their total.
INLINE __global uint *counts_of(__constant SortJob *job, __global uint *counts, uint digit)
{
    return counts + digit * (job->tiles + 1);
}

KERNEL count_digits(__constant SortJob *job, SharedState state, __global const OffsetPair *entries,
                    __global uint *counts)
{
    __local uint in_tile[SORT_DIGITS];
    const uint   size = entries_of_tile(job, state);
    for (uint digit = get_local_id(0); digit < SORT_DIGITS; digit += GROUP)
    {
        in_tile[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint slot = get_local_id(0); slot < size; slot += GROUP)
    {
        atomic_inc(&in_tile[digit_of(job, entries[get_group_id(0) * TILE + slot])]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint digit = get_local_id(0); size != 0 && digit < SORT_DIGITS; digit += GROUP)
    {
        counts_of(job, counts, digit)[get_group_id(0)] = in_tile[digit];
    }
}

/// One work-group per digit replaces each count with the sum of those before it.
KERNEL sum_counts(__constant SortJob *job, SharedState state, __global uint *counts)
{
    __local uint   shares[GROUP];
    __global uint *row   = counts_of(job, counts, get_group_id(0));
    const uint     tiles = is_open(job->gate, state) ? job->tiles : 0;
    const uint     share = (tiles + GROUP - 1) / GROUP;
    const uint     begin = min((uint)get_local_id(0) * share, tiles);
    const uint     end   = min(begin + share, tiles);
    uint           sum   = 0;
    for (uint tile = begin; tile < end; ++tile)
    {
        sum += row[tile];
    }
    shares[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint before = 0;
    for (uint item = 0; item < get_local_id(0); ++item)
    {
        before += shares[item];
    }
    for (uint tile = begin; tile < end; ++tile)
    {
        const uint count = row[tile];
        row[tile]        = before;
        before += count;
    }
    if (get_local_id(0) == GROUP - 1)
    {
        row[job->tiles] = before;
    }
}

/// Stability comes from each work-item numbering the digits of one chunk in order. Global memory is read in the other
/// arrangement, where neighbours take neighbouring entries.
KERNEL move_by_digit(__constant SortJob *job, SharedState state, __global const OffsetPair *from, __global uint *counts,
                     __global OffsetPair *to)
{
    __local ushort ranks[TILE];                    // A slot's digit, and then how many like it precede it in its chunk.
    __local ushort chunks[SORT_DIGITS][GROUP + 1]; // A digit's count in each chunk, and then in those before it.
    __local uint   totals[SORT_DIGITS];
    __local uint   starts[SORT_DIGITS];
    const uint     item   = get_local_id(0);
    const uint     size   = entries_of_tile(job, state);
    const uint     digits = size != 0 ? SORT_DIGITS : 0;
    from += get_group_id(0) * TILE;

    for (uint slot = item; slot < size; slot += GROUP)
    {
        ranks[slot] = digit_of(job, from[slot]);
    }
    for (uint digit = 0; digit < digits; ++digit)
    {
        chunks[digit][item] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint slot = item * SORT_CHUNK; slot < min((item + 1) * SORT_CHUNK, size); ++slot)
    {
        const uint digit = ranks[slot];
        ranks[slot]      = chunks[digit][item]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = item; digit < digits; digit += GROUP)
    {
        uint before = 0;
        for (uint chunk = 0; chunk < GROUP; ++chunk)
        {
            const uint count     = chunks[digit][chunk];
            chunks[digit][chunk] = before;
            before += count;
        }
        totals[digit] = job->tiles == 1 ? before : counts_of(job, counts, digit)[job->tiles];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = item; digit < digits; digit += GROUP)
    {
        uint start = job->tiles == 1 ? 0 : counts_of(job, counts, digit)[get_group_id(0)];
        for (uint lower = 0; lower < digit; ++lower)
        {
            start += totals[lower];
        }
        starts[digit] = start;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint slot = item; slot < size; slot += GROUP)
    {
        const OffsetPair entry                                             = from[slot];
        const uint       digit                                             = digit_of(job, entry);
        to[starts[digit] + chunks[digit][slot / SORT_CHUNK] + ranks[slot]] = entry;
    }
}
