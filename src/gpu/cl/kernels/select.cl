// Radix selection. Each pass counts one digit of the entries whose higher digits are those chosen so far, and chooses
// the digit of the k-th best. The digits of the key come first and then those of the place, so it always ends at
// exactly k. It stops sooner, after two passes on most data, once the candidates fit in the `written` slots of a row.

#define BINS_PER_BAND (SELECT_BINS / SELECT_BANDS)

/// What a work-group holds in local memory.
typedef struct
{
    Bound bound;
    uint  bins[SELECT_BINS];
    uint  bands[SELECT_BANDS];
} Tally;

/// The digit of a pass, as the lowest bit of it in an entry.
INLINE Entry unit_of_pass(const TopKArgs *args, uint pass)
{
    const uint decided = (pass + 1) * SELECT_BITS;
    const uint key     = 8 * SIZE;
    return decided <= key ? (Entry)((KEY)1 << (key - decided), 0)
                          : (Entry)(0, (KEY)1 << (key + args->place_bits - decided));
}

INLINE void clear(__local Bound *bound)
{
    bound->key        = 0;
    bound->place      = 0;
    bound->above      = 0;
    bound->candidates = 0;
    bound->is_final   = 0;
}

INLINE Entry lowest_of(__local const Tally *tally)
{
    return (Entry)((KEY)tally->bound.key, (KEY)tally->bound.place);
}

#define FOR_EACH_BIN(bin) FOR_EACH_IN_GROUP(bin, SELECT_BINS)

#define FOR_EACH_POSITION(position, share)                                                                             \
    FOR_EACH_STRIDED(position, share.part *GROUP + get_local_id(0), args->parts.value * GROUP, args->searched)

/// The start of what the selection searches in one row: entries if they `are_listed`, or else elements of src.
INLINE Input row_of(const TopKArgs *args, ConstantArrays arrays, Share share, Input searched)
{
    return args->are_listed ? (Input)((__global const Entry *)searched + share.row * args->searched)
                            : searched + start_of_line(&args->row_starts, arrays, share.row).table;
}

INLINE Entry entry_at(const TopKArgs *args, Input row, uint position)
{
    return args->are_listed ? ((__global const Entry *)row)[position] : load_entry(args, row, position);
}

INLINE void count_bins(const TopKArgs *args, Input row, Share share, uint pass, __local Tally *tally)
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
        const Entry unit   = unit_of_pass(args, pass);
        const bool  in_key = unit.x != 0;
        const uint  shift  = popcount((unit.x | unit.y) - 1);
        FOR_EACH_POSITION(position, share)
        {
            const Entry unlike = entry_at(args, row, position) ^ lowest;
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
INLINE void choose_digit(const TopKArgs *args, uint passes, __local Tally *tally)
{
    // Read before the barrier: compilers hoist the load out of the test below, where it would meet the store.
    const bool is_final = tally->bound.is_final;
    FOR_EACH_IN_GROUP(band, SELECT_BANDS)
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
        for (; digit >= BINS_PER_BAND && above + tally->bands[digit / BINS_PER_BAND] < args->k; digit -= BINS_PER_BAND)
        {
            above += tally->bands[digit / BINS_PER_BAND];
        }
        for (; digit > 0 && above + tally->bins[digit] < args->k; --digit)
        {
            above += tally->bins[digit];
        }
        const Entry lowest      = lowest_of(tally) + unit_of_pass(args, passes - 1) * (KEY)digit;
        tally->bound.key        = lowest.x;
        tally->bound.place      = lowest.y;
        tally->bound.above      = above;
        tally->bound.candidates = above + tally->bins[digit];
        tally->bound.is_final   = tally->bound.candidates <= args->written;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Writes the candidates in any order, and fillers after them. `taken` starts as 0.
INLINE void collect(const TopKArgs *args, Input row, Share share, __local const Tally *tally, __global uint *taken,
                    __global Entry *to)
{
    const Entry lowest = lowest_of(tally);
    to += share.row * args->written;
    FOR_EACH_POSITION(position, share)
    {
        const Entry entry = entry_at(args, row, position);
        if (!is_better(lowest, entry))
        {
            STORE_PAIR(KEY, to, atomic_inc(taken), entry);
        }
        if (position >= tally->bound.candidates && position < args->written)
        {
            to[position] = 0;
        }
    }
}

/// One work-group per row, and all passes in one launch. `args->pass` is their number.
KERNEL select_in_group(TopKArgs args, ConstantArrays arrays, Input searched, __global uint *taken, __global Entry *to)
{
    __local Tally tally;
    const Share   share = {group_number(), 0};
    const Input   row   = row_of(&args, arrays, share, searched);
    if (get_local_id(0) == 0)
    {
        clear(&tally.bound);
        taken[share.row] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint pass = 0; pass < args.pass && !tally.bound.is_final; ++pass)
    {
        count_bins(&args, row, share, pass, &tally);
        choose_digit(&args, pass + 1, &tally);
    }
    collect(&args, row, share, &tally, &taken[share.row], to);
}

// Where many work-groups share a row, each pass is a launch, and has a bound and bins of its own for each row.
// Every group makes the previous pass's choice for itself, which saves a launch in between.

KERNEL clear_bins(TopKArgs args, ConstantArrays arrays, __global uint *bins)
{
    FOR_EACH_BIN(bin)
    {
        bins[group_number() * SELECT_BINS + bin] = 0;
    }
}

INLINE Offset slot_of(const TopKArgs *args, Share share, uint pass)
{
    return pass * args->rows.value + share.row;
}

INLINE void resume(const TopKArgs *args, Share share, __global const Bound *bounds, __global const uint *bins,
                   __local Tally *tally)
{
    const Offset previous = slot_of(args, share, args->pass - 1);
    if (get_local_id(0) == 0)
    {
        if (args->pass == 0)
        {
            clear(&tally->bound);
        }
        else
        {
            tally->bound = bounds[previous];
        }
    }
    FOR_EACH_BIN(bin)
    {
        tally->bins[bin] = args->pass == 0 ? 0 : bins[previous * SELECT_BINS + bin];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    choose_digit(args, args->pass, tally);
}

KERNEL select_across_groups(TopKArgs args, ConstantArrays arrays, Input searched, __global Bound *bounds,
                            __global uint *bins)
{
    __local Tally tally;
    const Share   share = share_of(&args, group_number());
    const Offset  slot  = slot_of(&args, share, args.pass);
    resume(&args, share, bounds, bins, &tally);
    count_bins(&args, row_of(&args, arrays, share, searched), share, args.pass, &tally);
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
KERNEL collect_across_groups(TopKArgs args, ConstantArrays arrays, Input searched, __global const Bound *bounds,
                             __global uint *bins, __global Entry *to)
{
    __local Tally tally;
    const Share   share = share_of(&args, group_number());
    resume(&args, share, bounds, bins, &tally);
    collect(&args, row_of(&args, arrays, share, searched), share, &tally,
            &bins[slot_of(&args, share, args.pass) * SELECT_BINS], to);
}
