// GatherReduce. A work-item keeps QUAD columns of one segment in registers, and takes its picks in order.
//
// The host does not know how long the segments are, but must bound the steps of a launch. So it cuts a path into
// windows. The path has one step for each pick and one more for the end of each segment: segment s starts at step
// offsets[s] + s. A window of n steps thus has at most n picks and n segments, however these are mixed.
//
// The usual programs are for Add and Mean if ONLY_ADDS is 1, and otherwise for Max and Min.
#if GENERAL
#define IS_SUM(args) ((args)->function == FUNCTION_ADD || (args)->function == FUNCTION_MEAN)
#else
#define IS_SUM(args) ONLY_ADDS
#endif

/// What a window leaves to the next, for one quad of its last segment. It fits in CARRY_BYTES.
typedef struct
{
    float4 results;
    int4   tally;
    uint   segment;
} Carry;

/// Where a segment starts among the picks. Offsets have been checked, but their owner may have changed them since.
INLINE uint offset_of(const ReduceArgs *args, Input offsets, uint segment)
{
    const Segments *segments = &args->segments;
    if (offsets == 0)
    {
        return segment * (uint)args->row_length;
    }
    return min((uint)load_bits(offsets + ELEMENT(segments->list, 0, segment), segments->size), (uint)segments->picks);
}

INLINE bool beats(float term, float best, bool is_max)
{
    const int a = as_int(best);
    const int b = as_int(term);
    return a != (is_max ? FLOAT_MAX(a, b, INT_MAX, F32_INFINITY) : FLOAT_MIN(a, b, INT_MAX, F32_INFINITY));
}

/// A tie leaves the earlier pick as the winner.
#define CONTEST(lane)                                                                                                  \
    if (tally.lane < 0 || beats(term.lane, results.lane, args.function == FUNCTION_MAX))                               \
    results.lane = term.lane, tally.lane = pick

/// With ids, `sorted` has the picks in the order of their segments.
KERNEL reduce_segments(ReduceArgs args, ConstantArrays arrays, SharedState state, TABLE_PARAMETERS, Input indices,
                       Input offsets, __global const OffsetPair *sorted, Input weights, Output dst, Output dst_winners,
                       __global const Carry *carried_in, __global Carry *carried_out)
{
    const Offset item = get_global_id(0);
    if (item >= args.items || !is_open(IF_INDICES_ARE_GOOD, state))
    {
        return;
    }
    const uint place   = DIVIDE(item, args.quads);
    const uint quad    = item - place * args.quads.value;
    const uint segment = place + (args.window_begin == 0 ? 0 : carried_in[quad].segment);
    if (segment >= args.segments.count)
    {
        return;
    }
    const uint begin = offset_of(&args, offsets, segment);
    const uint end   = offset_of(&args, offsets, segment + 1);
    if (begin + segment >= args.window_end || end + segment < args.window_begin)
    {
        return;
    }

    uint   next    = begin;
    float4 results = 0;
    int4   tally   = IS_SUM(&args) ? 0 : -1; // The winners, or in x the number of terms of a sum.
    if (begin + segment < args.window_begin)
    {
        next    = args.window_begin - segment;
        results = carried_in[quad].results;
        tally   = carried_in[quad].tally;
    }

    const uint stop = min(end, (uint)args.window_end - segment);
    for (; next < stop; ++next)
    {
        const uint   pick = sorted == 0 ? next : sorted[next].y;
        const Offset row =
            indices == 0 ? pick : position_at(&args.indexing, indices + ELEMENT(args.indices, segment, pick));
        if (row == NOWHERE)
        {
            continue;
        }
        float4 term = decode(&args.table, TABLE_ARGUMENTS, row, QUAD * quad);
        if (weights != 0)
        {
            term *= LOAD(float, 4, weights + ELEMENT(args.weights, segment, pick));
        }
        if (IS_SUM(&args))
        {
            results += term;
            ++tally.x;
        }
        else
        {
            CONTEST(x);
            CONTEST(y);
            CONTEST(z);
            CONTEST(w);
        }
    }

    if (carried_out != 0 && stop + segment + 1 >= args.window_end)
    {
        carried_out[quad].segment = segment;
        carried_out[quad].results = results;
        carried_out[quad].tally   = IS_SUM(&args) ? (int4)tally.x : tally;
    }
    if (stop + segment < args.window_end)
    {
        const uint count = values_from(&args.table, QUAD * quad);
        store_floats(dst + ELEMENT(args.dst, segment, QUAD * quad), args.dst.step, args.dst_format, count,
                     IS_SUM(&args) && args.function == FUNCTION_MEAN ? results / (float)max(tally.x, 1) : results);
        if (!IS_SUM(&args) && dst_winners != 0)
        {
            store_lanes(dst_winners + ELEMENT(args.winners, segment, QUAD * quad), args.winners.step, sizeof(long),
                        count, as_ulong4(convert_long4(tally)));
        }
    }
}
