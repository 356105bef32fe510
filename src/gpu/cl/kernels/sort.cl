// A stable radix sort of a list by destination, lowest digit first, on only those bits in which destinations differ.
// Each work-item counts the digits of one chunk of neighbouring entries, and then moves them in order.

typedef struct
{
    ushort chunks[SORT_DIGITS][GROUP + 1]; ///< A digit's count in each chunk, and then in those before it.
    uint   totals[SORT_DIGITS];            ///< Its count in the whole list.
    uint   starts[SORT_DIGITS];            ///< Where this group's first entry with that digit goes.
} Histogram;

#define DIGIT_OF(entry, shift) ((uint)((entry).x >> (shift)) % SORT_DIGITS)

/// A closed gate empties the list, so that no barrier is conditional.
INLINE uint entries_to_sort(const SortPass *pass, SharedState state)
{
    return is_open(pass->gate, state) ? pass->entries : 0;
}

/// `counts` has those of count_digits, unless this group is the only one.
INLINE void move_entries(const SortPass *pass, uint shift, uint entries, __global const OffsetPair *from,
                         __global const uint *counts, __global OffsetPair *to, __local Histogram *histogram)
{
    const uint item  = get_local_id(0);
    const uint chunk = pass->chunk;
    const uint first = get_global_id(0) * chunk;
    for (uint digit = 0; digit < SORT_DIGITS; ++digit)
    {
        histogram->chunks[digit][item] = 0;
    }
    for (uint done = 0; done < chunk; ++done)
    {
        if (first + done < entries)
        {
            ++histogram->chunks[DIGIT_OF(from[first + done], shift)][item];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_IN_GROUP(digit, SORT_DIGITS)
    {
        uint total = 0;
        for (uint other = 0; other < GROUP; ++other)
        {
            const uint count                = histogram->chunks[digit][other];
            histogram->chunks[digit][other] = total;
            total += count;
        }
        uint in_earlier_groups = 0;
        for (uint group = 0; group < (uint)pass->groups; ++group)
        {
            const uint count = group == group_number() ? 0 : counts[group * SORT_DIGITS + digit];
            in_earlier_groups += group < group_number() ? count : 0;
            total += count;
        }
        histogram->totals[digit] = total;
        histogram->starts[digit] = in_earlier_groups;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_EACH_IN_GROUP(digit, SORT_DIGITS)
    {
        uint with_lower_digits = 0;
        for (uint other = 0; other < SORT_DIGITS; ++other)
        {
            with_lower_digits += other < digit ? histogram->totals[other] : 0;
        }
        histogram->starts[digit] += with_lower_digits;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint done = 0; done < chunk; ++done)
    {
        if (first + done < entries)
        {
            const OffsetPair entry = from[first + done];
            const uint       digit = DIGIT_OF(entry, shift);
            STORE_PAIR(Offset, to, histogram->starts[digit] + histogram->chunks[digit][item]++, entry);
        }
    }
}

/// The first launch of a pass over a long list: counts the digits in the chunks of each work-group.
KERNEL count_digits(SortPass pass, ConstantArrays arrays, SharedState state, __global const OffsetPair *from,
                    __global uint *counts)
{
    __local uint in_group[SORT_DIGITS];
    const uint   entries = entries_to_sort(&pass, state);
    const uint   share   = pass.chunk * GROUP;
    const uint   first   = group_number() * share;
    FOR_EACH_IN_GROUP(digit, SORT_DIGITS)
    {
        in_group[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_IN_GROUP(slot, share)
    {
        if (first + slot < entries)
        {
            atomic_inc(&in_group[DIGIT_OF(from[first + slot], pass.shift)]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_IN_GROUP(digit, SORT_DIGITS)
    {
        counts[group_number() * SORT_DIGITS + digit] = in_group[digit];
    }
}

KERNEL move_by_digit(SortPass pass, ConstantArrays arrays, SharedState state, __global const OffsetPair *from,
                     __global const uint *counts, __global OffsetPair *to)
{
    __local Histogram histogram;
    move_entries(&pass, pass.shift, entries_to_sort(&pass, state), from, counts, to, &histogram);
}

/// One work-group lists a few thousand blocks in `even`, and makes all the passes between that and `odd`.
KERNEL list_and_sort(SortArgs args, ConstantArrays arrays, SharedState state, Input indices, __global OffsetPair *even,
                     __global OffsetPair *odd)
{
    __local Histogram histogram;
    const SortPass   *pass    = &args.first_pass;
    const uint        entries = entries_to_sort(pass, state);
    FOR_EACH_IN_GROUP(block, pass->entries)
    {
        if (block < entries)
        {
            const Cursor at = start_of_line(&args.blocks, arrays, block);
            list(even, block, &at, locate(&args.indexing, arrays, indices, &at, state));
        }
    }
    for (uint number = 0; number < (uint)args.passes; ++number)
    {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        move_entries(pass, pass->shift + number * SORT_BITS, entries, number % 2 ? odd : even, 0,
                     number % 2 ? even : odd, &histogram);
    }
}
