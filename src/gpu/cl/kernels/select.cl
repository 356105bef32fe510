// Radix selection. Each pass counts one digit of the entries whose higher digits are those chosen so far, and chooses
// the digit of the k-th best. The digits of the key come first and then those of the place, so it always ends at
// exactly k. It stops sooner, after two passes on most data, once the candidates fit in the `written` slots of a row.

#define BINS_PER_BAND 16

/// What a work-group holds in local memory.
typedef struct
{
    Bound bound;
    uint  bins[SELECT_BINS];
    uint  bands[SELECT_BINS / BINS_PER_BAND]; ///< Sums of bins, which shorten the one serial scan.
} Tally;

/// The digit of a pass, as the lowest bit of it in an entry.
INLINE Entry unit_of_pass(__constant TopKJob *job, uint pass)
{
    const uint decided = (pass + 1) * SELECT_BITS;
    const uint key     = 8 * job->size;
    return decided <= key ? (Entry)((KEY)1 << (key - decided), 0)
                          : (Entry)(0, (KEY)1 << (key + job->place_bits - decided));
}

INLINE Bound no_bound(void)
{
    const Bound none = {0};
    return none;
}

INLINE Entry lowest_of(__local const Tally *tally)
{
    return (Entry)((KEY)tally->bound.key, (KEY)tally->bound.place);
}

#define FOR_EACH_BIN(bin) for (uint bin = get_local_id(0); bin < SELECT_BINS; bin += GROUP)

#define FOR_EACH_POSITION(position, share)                                                                             \
    for (uint position = share.part * GROUP + get_local_id(0); position < job->searched;                               \
         position += share.parts * GROUP)

/// What the selection searches in one row.
typedef struct
{
    Input                 elements;
    __global const Entry *listed;
} Row;

INLINE Row row_of(__constant TopKJob *job, Share share, Input src, __global const Entry *from)
{
    const Row row = {src + start_of_line(&job->row_starts, share.row).table,
                     from + (job->are_listed ? share.row * job->searched : 0)};
    return row;
}

INLINE Entry entry_at(__constant TopKJob *job, Row row, uint position)
{
    return job->are_listed ? row.listed[position] : load_entry(job, row.elements, position);
}

INLINE void count_bins(__constant TopKJob *job, Row row, Share share, uint pass, __local Tally *tally)
{
    const bool is_final = tally->bound.is_final;
    FOR_EACH_BIN(bin)
    {
        tally->bins[bin] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!is_final)
    {
        const Entry lowest = lowest_of(tally);
        const Entry unit   = unit_of_pass(job, pass);
        const bool  in_key = unit.x != 0;
        const uint  shift  = popcount((unit.x | unit.y) - 1);
        FOR_EACH_POSITION(position, share)
        {
            const Entry unlike = entry_at(job, row, position) ^ lowest;
            const KEY   digit  = (in_key ? unlike.x : unlike.y) >> shift;
            if (digit < SELECT_BINS && (in_key || unlike.x == 0))
            {
                atomic_inc(&tally->bins[digit]);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Narrows the bound by the digit whose bin holds the k-th best, if any of `passes` has filled the bins.
INLINE void choose_digit(__constant TopKJob *job, uint passes, __local Tally *tally)
{
    // Read before the barrier: compilers hoist the load out of the test below, where it would meet the store.
    const bool is_final = tally->bound.is_final;
    for (uint band = get_local_id(0); band < SELECT_BINS / BINS_PER_BAND; band += GROUP)
    {
        uint sum = 0;
        for (uint bin = 0; bin < BINS_PER_BAND; ++bin)
        {
            sum += tally->bins[band * BINS_PER_BAND + bin];
        }
        tally->bands[band] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0 && passes != 0 && !is_final)
    {
        uint above = tally->bound.above;
        uint digit = SELECT_BINS - 1;
        for (; digit >= BINS_PER_BAND && above + tally->bands[digit / BINS_PER_BAND] < job->k; digit -= BINS_PER_BAND)
        {
            above += tally->bands[digit / BINS_PER_BAND];
        }
        for (; digit > 0 && above + tally->bins[digit] < job->k; --digit)
        {
            above += tally->bins[digit];
        }
        const Entry lowest      = lowest_of(tally) + unit_of_pass(job, passes - 1) * (KEY)digit;
        tally->bound.key        = lowest.x;
        tally->bound.place      = lowest.y;
        tally->bound.above      = above;
        tally->bound.candidates = above + tally->bins[digit];
        tally->bound.is_final   = tally->bound.candidates <= job->written;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Writes the candidates in any order, and fillers after them. `taken` starts as 0.
INLINE void collect(__constant TopKJob *job, Row row, Share share, __local const Tally *tally, __global uint *taken,
                    __global Entry *to)
{
    const Entry lowest = lowest_of(tally);
    to += share.row * job->written;
    FOR_EACH_POSITION(position, share)
    {
        const Entry entry = entry_at(job, row, position);
        if (!is_better(lowest, entry))
        {
            STORE_PAIR(KEY, to, atomic_inc(taken), entry);
        }
        if (position >= tally->bound.candidates && position < job->written)
        {
            to[position] = 0;
        }
    }
}

/// One work-group per row, and all passes in one launch. `job->pass` is their number.
KERNEL select_in_group(__constant TopKJob *job, Input src, __global const Entry *from, __global uint *taken,
                       __global Entry *to)
{
    __local Tally tally;
    const Share   share = {get_group_id(0), 0, 1};
    const Row     row   = row_of(job, share, src, from);
    if (get_local_id(0) == 0)
    {
        tally.bound      = no_bound();
        taken[share.row] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint pass = 0; pass < job->pass && !tally.bound.is_final; ++pass)
    {
        count_bins(job, row, share, pass, &tally);
        choose_digit(job, pass + 1, &tally);
    }
    collect(job, row, share, &tally, &taken[share.row], to);
}

// Where many work-groups share a row, each pass is a launch, and has a bound and bins of its own for each row.
// Every group makes the previous pass's choice for itself, which saves a launch in between.

KERNEL clear_bins(__constant TopKJob *job, __global uint *bins)
{
    FOR_EACH_BIN(bin)
    {
        bins[get_group_id(0) * SELECT_BINS + bin] = 0;
    }
}

INLINE Offset slot_of(__constant TopKJob *job, Share share, uint pass)
{
    return pass * (Offset)job->rows.value + share.row;
}

INLINE void resume(__constant TopKJob *job, Share share, __global const Bound *bounds, __global const uint *bins,
                   __local Tally *tally)
{
    const Offset previous = slot_of(job, share, job->pass - 1);
    if (get_local_id(0) == 0)
    {
        tally->bound = job->pass == 0 ? no_bound() : bounds[previous];
    }
    FOR_EACH_BIN(bin)
    {
        tally->bins[bin] = job->pass == 0 ? 0 : bins[previous * SELECT_BINS + bin];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    choose_digit(job, job->pass, tally);
}

KERNEL select_across_groups(__constant TopKJob *job, Input src, __global const Entry *from, __global Bound *bounds,
                            __global uint *bins)
{
    __local Tally tally;
    const Share   share = share_of(job, get_group_id(0));
    const Offset  slot  = slot_of(job, share, job->pass);
    resume(job, share, bounds, bins, &tally);
    count_bins(job, row_of(job, share, src, from), share, job->pass, &tally);
    FOR_EACH_BIN(bin)
    {
        if (tally.bins[bin] != 0)
        {
            atomic_add(&bins[slot * SELECT_BINS + bin], tally.bins[bin]);
        }
    }
    if (share.part == 0 && get_local_id(0) == 0)
    {
        bounds[slot] = tally.bound;
    }
}

/// Follows the last pass. The first of its own bins counts the slots taken.
KERNEL collect_across_groups(__constant TopKJob *job, Input src, __global const Entry *from,
                             __global const Bound *bounds, __global uint *bins, __global Entry *to)
{
    __local Tally tally;
    const Share   share = share_of(job, get_group_id(0));
    resume(job, share, bounds, bins, &tally);
    collect(job, row_of(job, share, src, from), share, &tally, &bins[slot_of(job, share, job->pass) * SELECT_BINS], to);
}
