// A row that is far longer than k is read only once. It is cut into n strided groups: group g has the positions that
// are g modulo n, so neighbouring work-items read neighbouring elements. No two entries are equal, so every winner lies
// in one of the k groups with the best maxima. The selection therefore searches the maxima, and then those groups.

#define Keys JOIN(KEY, 4)

#define ACROSS(extreme, lanes) extreme(extreme(lanes.x, lanes.y), extreme(lanes.z, lanes.w))

KERNEL find_group_maxima(TopKArgs args, ConstantArrays arrays, Input src, __global Entry *to)
{
    const Share share = share_of(&args, get_global_id(0));
    if (!exists(&args, share))
    {
        return;
    }
    const Input row    = src + start_of_line(&args.row_starts, arrays, share.row).table;
    const uint  length = args.length;
    const uint  stride = args.parts.value;

    // Four loads are in flight at once. One that would pass the end reads the group's first element again, and a later
    // position never wins a tie.
    Keys keys      = 0;
    Keys positions = share.part;
    for (uint done = 0; done < length; done += 4 * stride)
    {
        const uint4 next = (uint4)(0, 1, 2, 3) * stride + (done + (uint)share.part);
        const uint4 at   = next < length ? next : (uint4)share.part;
        const Keys  bits = (Keys)(bits_at(&args, row, at.x), bits_at(&args, row, at.y), bits_at(&args, row, at.z),
                                 bits_at(&args, row, at.w));
        const Keys  more = KEYS_OF(Keys, bits, &args);
        positions        = more > keys ? JOIN(convert_, Keys)(at) : positions;
        keys             = max(more, keys);
    }
    const KEY  key    = ACROSS(max, keys);
    const Keys places = keys == key ? (KEY)length - positions : 0;
    STORE_PAIR(KEY, to, share.row * stride + share.part, (Entry)(key, ACROSS(max, places)));
}

/// Lists every element of the `run` groups whose maxima were selected, one for each work-item, with fillers for the
/// rest.
KERNEL list_groups(TopKArgs args, ConstantArrays arrays, Input src, __global const Entry *from, __global Entry *to)
{
    const Share share = share_of(&args, get_global_id(0));
    if (!exists(&args, share))
    {
        return;
    }
    const uint groups   = args.strided_groups.value;
    const uint chosen   = args.run;
    const uint member   = share.part / chosen;
    const uint place    = from[share.row * chosen + (share.part - member * chosen)].y;
    const uint best_at  = args.length - place;
    const uint position = best_at - (uint)DIVIDE(best_at, args.strided_groups) * groups + member * groups;
    Entry      entry    = 0;
    if (place != 0 && position < args.length)
    {
        entry = load_entry(&args, src + start_of_line(&args.row_starts, arrays, share.row).table, position);
    }
    STORE_PAIR(KEY, to, share.row * args.parts.value + share.part, entry);
}
