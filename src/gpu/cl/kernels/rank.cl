// The kernels of TopK that sort.

/// Puts an entry into a slot of its row: in the workspace, or if this is the last launch in the outputs.
INLINE void put(const TopKArgs *args, ConstantArrays arrays, Offset row, uint slot, Entry entry, __global Entry *to,
                Input src, Output values, Output indices)
{
    if (args->written != 0)
    {
        STORE_PAIR(KEY, to, row * args->written + slot, entry);
        return;
    }
    const uint   position = args->length - (uint)entry.y;
    const Cursor at       = start_of_line(&args->row_starts, arrays, row);
    store_bits(indices + (at.index + slot * args->along.index), args->index_size, position);
    if (args->has_values)
    {
        store_bits(values + (at.stream + slot * args->along.stream), SIZE, bits_at(args, src + at.table, position));
    }
}

/// Each work-item reads its share of a row once, and writes the best as a sorted run. It drops no winner, because the
/// host lets it keep either k entries or its whole share.
KERNEL keep_few(TopKArgs args, ConstantArrays arrays, Input src, __global Entry *to, Output values, Output indices)
{
    const Share share = share_of(&args, get_global_id(0));
    if (!exists(&args, share))
    {
        return;
    }
    const Input row  = src + start_of_line(&args.row_starts, arrays, share.row).table;
    const uint  kept = args.kept;

    // Every subscript of `best` is a constant once the loops are unrolled, which keeps it in registers. Only with
    // 64-bit keys and the general program's 64-bit offsets are those too few on Mali, and some go to private memory.
    Entry best[FEW];
    UNROLLED(slot, FEW)
    {
        best[slot] = 0;
    }
    KEY to_beat = 0;
    FOR_EACH_STRIDED(position, share.part, args.parts.value, args.length)
    {
        // Positions rise, so an entry goes behind those with an equal key, and then pushes all the rest along.
        Entry entry = load_entry(&args, row, position);
        if (entry.x > to_beat || to_beat == 0)
        {
            bool is_taken = false;
            UNROLLED(slot, FEW)
            {
                const Entry held = best[slot];
                is_taken |= entry.x > held.x | held.y == 0;
                best[slot] = is_taken ? entry : held;
                entry      = is_taken ? held : entry;
                to_beat    = slot < kept ? best[slot].x : to_beat;
            }
        }
    }
    for (uint done = 0; done < kept; ++done)
    {
        put(&args, arrays, share.row, share.part * kept + done, best[0], to, src, values, indices);
        UNROLLED(slot, FEW - 1)
        {
            best[slot] = best[slot + 1];
        }
    }
}

/// How many of the `length` entries of a sorted run go before `entry`. Fillers are equal, so those of an earlier run go
/// first. `longest` is the length of a full run.
INLINE uint count_before(Entry entry, __global const Entry *run, uint length, uint longest, bool is_earlier)
{
    uint count = 0;
    for (uint leap = 0x80000000U >> clz(longest); leap != 0; leap /= 2)
    {
        if (count + leap <= length)
        {
            const Entry other = run[count + leap - 1];
            count += (is_earlier ? !is_better(entry, other) : is_better(other, entry)) ? leap : 0;
        }
    }
    return count;
}

/// Merges runs, `ways` at a time, and keeps the best of each result. A work-item takes one entry, and finds its rank
/// by searching the other runs, so there is no barrier. Runs of one entry make this a sort by counting.
KERNEL merge_runs(TopKArgs args, ConstantArrays arrays, __global const Entry *from, Input src, __global Entry *to,
                  Output values, Output indices)
{
    const Share share = share_of(&args, get_global_id(0));
    if (!exists(&args, share))
    {
        return;
    }
    const uint            entries = args.parts.value;
    const uint            length  = args.run;
    const uint            ways    = args.ways;
    __global const Entry *row     = from + share.row * entries;
    const Entry           entry   = row[share.part];
    const uint            own     = (uint)share.part / length;
    const uint            merged  = own / ways;
    uint                  rank    = share.part - own * length;
    if (length == 1)
    {
        // Fillers all get one rank here, which would leave slots unwritten, so their position breaks the tie.
        for (uint way = 0; way < ways; ++way)
        {
            const uint  run   = merged * ways + way;
            const Entry other = row[min(run, entries - 1)];
            rank += run < entries & (other.x > entry.x | (other.x == entry.x & other.y + (run < own) > entry.y));
        }
    }
    else
    {
        for (uint way = 0; way < ways; ++way)
        {
            const uint   run   = merged * ways + way;
            const Offset start = (Offset)run * length;
            if (run != own && start < entries && rank < args.kept)
            {
                rank += count_before(entry, row + start, min(length, entries - (uint)start), length, run < own);
            }
        }
    }
    if (rank < args.kept)
    {
        put(&args, arrays, share.row, merged * args.kept + rank, entry, to, src, values, indices);
    }
}
