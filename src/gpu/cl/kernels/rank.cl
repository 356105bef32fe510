// The order of TopK, and the kernels that sort. An entry is an element's key, x, and its place, y, which counts down
// from the length to 1. So no two entries of a row are equal, the greater is the better, and ties need no code.
// An entry of zeros ranks below all, and fills the slots that have no element. KEY is uint, or ulong for 64-bit types.
#define Entry JOIN(KEY, 2)

INLINE bool is_better(Entry a, Entry b)
{
    return a.x > b.x || (a.x == b.x && a.y > b.y);
}

/// For one KEY or a vector of them.
#define KEYS_OF(type, bits, job)                                                                                       \
    (DIRECTED_KEY(job->infinity != 0 ? KEY_OF_FLOAT(bits, (type)job->sign, (type)job->infinity)                        \
                                     : KEY_OF_SIGNED(bits, (type)job->sign),                                           \
                  (type)job->inversion) &                                                                              \
     (type)job->key_mask)

INLINE KEY bits_at(__constant TopKJob *job, Input row, uint position)
{
    return load_bits(row + position * (Offset)job->along.table, job->size);
}

INLINE Entry load_entry(__constant TopKJob *job, Input row, uint position)
{
    const KEY bits = bits_at(job, row, position);
    return (Entry)(KEYS_OF(KEY, bits, job), job->length - position);
}

/// Which part of which row a work-item or work-group has.
typedef struct
{
    Offset row;
    uint   part;
    uint   parts;
} Share;

INLINE Share share_of(__constant TopKJob *job, Offset worker)
{
    __constant Count *inner = job->rows_first ? &job->rows : &job->parts;
    const Offset      outer = divide(worker, inner);
    const Offset      rest  = worker - outer * (Offset)inner->value;
    const Share       share = {job->rows_first ? rest : outer, job->rows_first ? outer : rest, job->parts.value};
    return share;
}

INLINE bool exists(__constant TopKJob *job, Share share)
{
    return share.row < (Offset)job->rows.value && share.part < share.parts;
}

/// Puts an entry into a slot of its row: in the workspace, or if this is the last launch in the outputs.
INLINE void put(__constant TopKJob *job, Offset row, uint slot, Entry entry, __global Entry *to, Input src,
                Output values, Output indices)
{
    if (job->written != 0)
    {
        to[row * job->written + slot] = entry;
        return;
    }
    const uint   position = job->length - (uint)entry.y;
    const Cursor at       = start_of_line(&job->row_starts, row);
    store_bits(indices + (at.index + slot * (Offset)job->along.index), job->index_size, position);
    if (job->has_values)
    {
        store_bits(values + (at.stream + slot * (Offset)job->along.stream), job->size,
                   load_bits(src + (at.table + position * (Offset)job->along.table), job->size));
    }
}

/// Each work-item reads its share of a row once, and writes the best as a sorted run. It drops no winner, because the
/// host lets it keep either k entries or its whole share.
KERNEL keep_few(__constant TopKJob *job, Input src, __global Entry *to, Output values, Output indices)
{
    const Share share = share_of(job, get_global_id(0));
    if (!exists(job, share))
    {
        return;
    }
    const Input row = src + start_of_line(&job->row_starts, share.row).table;

    // Every subscript of `best` is a constant once the loops are unrolled, which keeps it in registers.
    Entry best[FEW];
#pragma unroll
    for (uint slot = 0; slot < FEW; ++slot)
    {
        best[slot] = 0;
    }
    Entry to_beat = 0;
    for (uint position = share.part; position < job->length; position += share.parts)
    {
        Entry entry = load_entry(job, row, position);
        if (is_better(entry, to_beat))
        {
#pragma unroll
            for (uint slot = 0; slot < FEW; ++slot)
            {
                const Entry held     = best[slot];
                const bool  is_taken = is_better(entry, held);
                best[slot]           = is_taken ? entry : held;
                entry                = is_taken ? held : entry;
                to_beat              = slot < job->kept ? best[slot] : to_beat;
            }
        }
    }
    for (uint done = 0; done < job->kept; ++done)
    {
        put(job, share.row, share.part * job->kept + done, best[0], to, src, values, indices);
#pragma unroll
        for (uint slot = 1; slot < FEW; ++slot)
        {
            best[slot - 1] = best[slot];
        }
    }
}

/// How many entries of a sorted run go before `entry`. Fillers are equal, so those of an earlier run go first.
INLINE uint count_before(Entry entry, __global const Entry *run, uint length, bool is_earlier)
{
    uint low = 0;
    while (length > 0)
    {
        const uint  half_length = length / 2;
        const Entry other       = run[low + half_length];
        const bool  is_before   = is_earlier ? !is_better(entry, other) : is_better(other, entry);
        low += is_before ? half_length + 1 : 0;
        length = is_before ? length - half_length - 1 : half_length;
    }
    return low;
}

/// Merges runs, `ways` at a time, and keeps the best of each result. A work-item takes one entry, and finds its rank
/// by searching the other runs, so there is no barrier. Runs of one entry make this a sort by counting.
KERNEL merge_runs(__constant TopKJob *job, __global const Entry *from, Input src, __global Entry *to, Output values,
                  Output indices)
{
    const Share share = share_of(job, get_global_id(0));
    if (!exists(job, share))
    {
        return;
    }
    __global const Entry *row    = from + share.row * share.parts;
    const Entry           entry  = row[share.part];
    const uint            own    = share.part / job->run;
    const uint            merged = own / job->ways;
    uint                  rank   = share.part - own * job->run;
    uint                  run    = merged * job->ways;
    for (uint start = run * job->run; run < (merged + 1) * job->ways && start < share.parts && rank < job->kept;
         ++run, start += job->run)
    {
        rank += run == own ? 0 : count_before(entry, row + start, min(job->run, share.parts - start), run < own);
    }
    if (rank < job->kept)
    {
        put(job, share.row, merged * job->kept + rank, entry, to, src, values, indices);
    }
}
