// A row that is far longer than k is read only once. It is cut into quads of neighbouring elements, and those into n
// strided groups: group g has the quads that are g modulo n, so neighbouring work-items read neighbouring quads. No two
// entries are equal, so every winner lies in one of the k groups with the best maxima. The selection therefore searches
// the maxima, and then those groups.

#define Keys JOIN(KEY, 4)
#define TO_KEYS JOIN(convert_, Keys)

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

    // A later position never wins a tie, and a lane past the end stands for the last element.
    Keys keys      = 0;
    Keys positions = QUAD * share.part;
    FOR_EACH_STRIDED(first, QUAD * share.part, QUAD * stride, length)
    {
        const uint count = min(length - (uint)first, (uint)QUAD);
        const Keys bits  = TO_KEYS(load_lanes(row + first * args.along.table, args.along.table, SIZE, count));
        const Keys more  = KEYS_OF(Keys, bits, &args);
        positions        = more > keys ? (KEY)first + (Keys)(0, 1, 2, 3) : positions;
        keys             = max(more, keys);
    }
    const KEY  key    = ACROSS(max, keys);
    const Keys places = keys == key ? (KEY)length - min(positions, (Keys)(length - 1)) : 0;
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
    const uint best     = (args.length - place) / QUAD;
    const uint group    = best - (uint)DIVIDE(best, args.strided_groups) * groups;
    const uint position = QUAD * (group + member / QUAD * groups) + member % QUAD;
    Entry      entry    = 0;
    if (place != 0 && position < args.length)
    {
        entry = load_entry(&args, src + start_of_line(&args.row_starts, arrays, share.row).table, position);
    }
    STORE_PAIR(KEY, to, share.row * args.parts.value + share.part, entry);
}
