// The order of TopK. An entry is an element's key, x, and its place, y, which counts down from the length to 1. So no
// two entries of a row are equal, the greater is the better, and ties need no code. An entry of zeros ranks below all,
// and fills the slots that have no element. SIZE is that of an element.
#if SIZE == 8
#define KEY ulong
#else
#define KEY uint
#endif
#define Entry JOIN(KEY, 2)

#define TOP_BIT ((KEY)1 << (8 * SIZE - 1))
#define ALL_BITS (TOP_BIT | (TOP_BIT - 1))

INLINE bool is_better(Entry a, Entry b)
{
    return a.x > b.x || (a.x == b.x && a.y > b.y);
}

/// For one KEY or a vector of them.
#define KEYS_OF(type, bits, args)                                                                                      \
    (DIRECTED_KEY((args)->infinity != 0                                                                                \
                      ? KEY_OF_FLOAT(bits, (type)TOP_BIT, (type)((KEY)(args)->infinity << (SIZE == 8 ? 32 : 0)))       \
                      : KEY_OF_SIGNED(bits, (type)((args)->has_sign ? TOP_BIT : 0)),                                   \
                  (type)((args)->is_largest ? 0 : ALL_BITS)) &                                                         \
     (type)ALL_BITS)

INLINE KEY bits_at(const TopKArgs *args, Input row, uint position)
{
    return load_bits(row + position * args->along.table, SIZE);
}

INLINE Entry load_entry(const TopKArgs *args, Input row, uint position)
{
    const KEY bits = bits_at(args, row, position);
    return (Entry)(KEYS_OF(KEY, bits, args), args->length - position);
}

/// Which part of which row a work-item or work-group has.
typedef struct
{
    Offset row;
    Offset part;
} Share;

INLINE Share share_of(const TopKArgs *args, Offset worker)
{
    const Offset outer = args->rows_first ? DIVIDE(worker, args->rows) : DIVIDE(worker, args->parts);
    const Offset inner = worker - outer * (args->rows_first ? args->rows.value : args->parts.value);
    const Share  share = {args->rows_first ? inner : outer, args->rows_first ? outer : inner};
    return share;
}

INLINE bool exists(const TopKArgs *args, Share share)
{
    return share.row < args->rows.value && share.part < args->parts.value;
}
