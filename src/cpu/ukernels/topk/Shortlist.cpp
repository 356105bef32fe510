// The row is folded into n strided groups, each the elements at one position modulo n. A key that the maxima of k
// groups reach is reached by k elements, and seldom by many more, so a second pass lists those. Neighbours fall in
// different groups, which makes a sorted row an easy one.
//
// Ties, or winners that crowd into few groups, can still overflow the list. It is then cut back to about k, and from
// there on only a strictly better element can enter. Each cut costs O(k) and makes room for O(k), so time stays linear.
#include "src/cpu/ukernels/topk/Bound.h"
#include "src/cpu/ukernels/topk/Listing.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Returns false if a NaN may have spoilt the maxima. Otherwise `bound` becomes a key that k of them reach.
template <typename Order>
bool fold(const Order order, uint8_t *maxima, size_t strided_groups, const uint8_t *row, size_t length, size_t k,
          typename Order::Key &bound)
{
    using Key                    = typename Order::Key;
    using Lanes                  = typename Order::Lanes;
    constexpr size_t     room    = this_isa == Isa::neon ? 16 : 8; // Half of the registers.
    constexpr size_t     vectors = group_length / lanes_of<Key> < room ? group_length / lanes_of<Key> : room;
    constexpr size_t     strip   = vectors * vector_bytes;
    const size_t         period  = strided_groups * sizeof(Key);
    const uint8_t *const last    = row + length * sizeof(Key) - strip;

    Lanes      best[vectors];
    Lanes      seen{};
    const auto read = [&](const uint8_t *at, bool is_first) SHEAF_INLINE_LAMBDA
    {
        const auto lanes = [&](size_t number) SHEAF_INLINE_LAMBDA
        { return order.lanes_from(at + number * vector_bytes); };
        seen = Order::watch(seen, tree<vectors>(lanes, Order::watch));
#pragma GCC unroll 16
        for (size_t number = 0; number < vectors; ++number)
        {
            best[number] = is_first ? lanes(number) : Order::better(best[number], lanes(number));
        }
    };
    const auto kept = [&](size_t number) SHEAF_INLINE_LAMBDA { return best[number]; };

    Lanes highest = order.lanes_from(row);
    Lanes lowest  = highest;
    for (size_t first = 0; first < period; first += strip)
    {
        read(row + first, true);
        for (const uint8_t *at = row + first + period; at <= last; at += period)
        {
            read(at, false);
        }
#pragma GCC unroll 16
        for (size_t number = 0; number < vectors; ++number)
        {
            store(maxima + first + number * vector_bytes, best[number]);
        }
        highest           = Order::better(highest, tree<vectors>(kept, Order::better));
        const Lanes worst = tree<vectors>(kept, Order::worse);
        lowest            = first == 0 ? worst : Order::worse(lowest, worst);
    }
    const Lanes of_groups = highest;
    if (length * sizeof(Key) % strip != 0)
    {
        // A ragged end joins no strided group, where an element could count twice, but it may hold the best, or a NaN.
        read(last, true);
        highest = Order::better(highest, tree<vectors>(kept, Order::better));
    }
    if (Order::is_spoilt(highest, seen))
    {
        return false;
    }
    // For a tiny k, the maxima of k wide groups leave so few candidates that bisection would not pay.
    if (k == 1)
        bound = order.best_key(highest);
    else if (k <= min<size_t>(4, lanes_of<Key>))
        bound =
            order.worst_key(k == 2 ? fold_lanes<2>(of_groups, Order::better) : fold_lanes<4>(of_groups, Order::better));
    else
        bound = Groups(order, maxima, strided_groups / group_length)
                    .bound(k, order.worst_key(lowest), order.best_key(highest));
    return true;
}

/// Cuts a list back to about k, and returns its length. All its keys reach `bound`, which becomes a key that k reach.
template <typename Key>
[[gnu::noinline]] size_t cut(const Candidates list, size_t count, size_t k, Key &bound)
{
    std::memset(list.keys + count * sizeof(Key), 0, group_length * sizeof(Key));
    Vector<Key> highest{};
    for (size_t number = 0; number < count; number += lanes_of<Key>)
    {
        highest = max(highest, load<Vector<Key>>(list.keys + number * sizeof(Key)));
    }
    const Groups groups(ByKey<Key, false>({}), list.keys, (count + group_length - 1) / group_length);
    const Key    least = groups.bound(k, bound, extreme_lane<true>(highest));
    const size_t above = groups.count_above(least);

    const size_t wanted = max(above, k);
    size_t       ties   = wanted - above;
    for (size_t number = 0, kept = 0; kept < wanted; ++number)
    {
        const Key key = load<Key>(list.keys + number * sizeof(Key));
        store(list.keys + kept * sizeof(Key), key);
        list.positions[kept]  = list.positions[number];
        const size_t kept_tie = (key == least) & (ties != 0);
        ties -= kept_tie;
        kept += kept_tie + (key > least);
    }
    bound = least;
    return wanted;
}

template <typename Order, typename Exact>
size_t filter(const Order order, const Exact exact, const Candidates list, const uint8_t *row, size_t length, size_t k,
              typename Exact::Key bound)
{
    using Key                  = typename Exact::Key;
    const size_t *const full   = list.positions + Shortlist::most(k);
    const size_t        last   = length - group_length;
    size_t             *end    = list.positions;
    size_t              keyed  = 0;
    auto                needed = order.lanes_at(bound);

    for (size_t position = 0;;)
    {
        for (const uint8_t *group = row + position * sizeof(Key); position <= last; group += group_length * sizeof(Key))
        {
            // What follows is usually the next row, and its first pass would have nothing to do but wait for it.
            prefetch_lines<sizeof(Key)>(group + length * sizeof(Key));
            end = list_bits(end, reaching(order, group, needed), position);
            position += group_length;
            if (end > full)
            {
                break;
            }
        }
        if (position < length && end <= full)
        {
            end      = list_bits(end, reaching(order, row + last * sizeof(Key), needed) >> (position - last), position);
            position = length;
        }
        look_up_keys(exact, list, keyed, end - list.positions, row);
        if (end <= full)
        {
            return end - list.positions;
        }
        keyed = cut(list, end - list.positions, k, bound);
        if (bound == Key(~Key{0}))
        {
            return keyed;
        }
        end    = list.positions + keyed;
        needed = order.lanes_at(bound + 1);
    }
}

template <typename Exact>
size_t shortlist(const Candidates &list, const uint8_t *row, size_t length, size_t k, const KeyRule &rule)
{
    using Key = typename Exact::Key;
    const Exact  exact(rule);
    const size_t folds = min(Shortlist::strided_groups(k), length / group_length * group_length);
    size_t       count = length;
    Key          bound = 0;
    if (length <= Shortlist::most(k) || folds <= close_to(k))
    {
        for (size_t position = 0; position < length; ++position)
        {
            list.positions[position] = position;
        }
        look_up_keys(exact, list, 0, length, row);
        return length <= Shortlist::most(k) ? length : cut(list, length, k, bound);
    }
    in_fastest_order(exact,
                     [&](auto order)
                     {
                         if (!fold(order, list.keys, folds, row, length, k, bound))
                         {
                             return false;
                         }
                         count = filter(order, exact, list, row, length, k, bound);
                         return true;
                     });
    return count;
}
} // namespace

template <>
KernelList<Shortlist> kernels<Shortlist, this_isa>()
{
    static constexpr MicroKernel<Shortlist> list[] = {SHEAF_FOR_EACH_KIND(shortlist)};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
