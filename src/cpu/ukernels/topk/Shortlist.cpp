// The row is folded into cells, each the best of the elements whose positions agree modulo the number of cells. A key
// that k cells reach is reached by k elements, and seldom by many more, so a second pass lists those. Neighbours fall
// in different cells, which makes a sorted row an easy one.
//
// Ties, or winners that crowd into few cells, can still overflow the list. It is then cut back to about k, and from
// there on only a strictly better element can enter. Each cut costs O(k) and makes room for O(k), so time stays linear.
#include "src/cpu/ukernels/topk/Bound.h"
#include "src/cpu/ukernels/topk/Orders.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Stops a bisection early: a few more candidates cost less than more steps.
constexpr size_t close_to(size_t k)
{
    return k + k / 8 + 1;
}

/// Returns false if a NaN may have spoilt the cells. `least` becomes the worst of them.
template <typename Order>
bool fold(const Order order, uint8_t *cells, size_t cell_count, const uint8_t *row, size_t length,
          typename Order::Key &least)
{
    using Key                = typename Order::Key;
    using Lanes              = typename Order::Lanes;
    constexpr size_t room    = this_isa == Isa::neon ? 16 : 8; // Half of the registers.
    constexpr size_t vectors = group_length / lanes_of<Key> < room ? group_length / lanes_of<Key> : room;
    constexpr size_t strip   = vectors * vector_bytes;
    const size_t     period  = cell_count * sizeof(Key);
    const size_t     last    = length * sizeof(Key) - strip;

    Lanes      best[vectors];
    Lanes      seen{};
    const auto read = [&](size_t offset, bool is_first) SHEAF_INLINE_LAMBDA
    {
        const auto bits  = load_vectors<Key, vectors>(row + offset);
        const auto lanes = [&](size_t number) SHEAF_INLINE_LAMBDA { return order.lanes_from(bits.at[number]); };
        seen             = Order::watch(seen, tree<vectors>(lanes, Order::watch));
#pragma GCC unroll 16
        for (size_t number = 0; number < vectors; ++number)
        {
            best[number] = is_first ? lanes(number) : Order::better(best[number], lanes(number));
        }
    };
    const auto best_of_strip = [&]() SHEAF_INLINE_LAMBDA
    { return tree<vectors>([&](size_t number) SHEAF_INLINE_LAMBDA { return best[number]; }, Order::better); };

    // A ragged end joins no cell, where it would count twice, but it too may hold a NaN.
    read(last, true);
    Lanes       overall = best_of_strip();
    Vector<Key> worst   = ~Vector<Key>{};
    for (size_t first = 0; first < period; first += strip)
    {
        read(first, true);
        for (size_t offset = first + period; offset <= last; offset += period)
        {
            read(offset, false);
        }
        overall = Order::better(overall, best_of_strip());
#pragma GCC unroll 16
        for (size_t number = 0; number < vectors; ++number)
        {
            const Vector<Key> keys = order.keys_from(best[number]);
            store(cells + first + number * vector_bytes, keys);
            worst = min(worst, keys);
        }
    }
    least = ~greatest_lane(~worst);
    return !Order::is_spoilt(overall, seen);
}

/// Cuts a list back to about k, and returns its length. All its keys reach `bound`, which becomes a key that k reach.
template <typename Key>
[[gnu::noinline]] size_t cut(const Candidates list, size_t count, size_t k, Key &bound)
{
    std::memset(list.keys + count * sizeof(Key), 0, group_length * sizeof(Key));
    const KeyGroups<Key> groups(list.keys, (count + group_length - 1) / group_length);
    const Key            least = groups.bound(k, close_to(k), bound);
    const size_t         above = groups.count_above(least);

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

/// Fills in the keys of candidates `first` to `count`.
template <typename Exact>
[[gnu::noinline]] void look_up_keys(const Exact exact, const Candidates list, size_t first, size_t count,
                                    const uint8_t *row)
{
    using Key = typename Exact::Key;
    for (size_t number = first; number < count; ++number)
    {
        store(list.keys + number * sizeof(Key), load<Key>(row + list.positions[number] * sizeof(Key)));
    }
    for (size_t at = first * sizeof(Key); at < count * sizeof(Key); at += vector_bytes)
    {
        store(list.keys + at, exact.keys_of(load<Vector<Key>>(list.keys + at)));
    }
}

SHEAF_INLINE size_t *list_bits(size_t *to, uint64_t bits, size_t first_position)
{
#if defined(SHEAF_ISA_AVX512) || defined(SHEAF_ISA_AVX2)
    // How many bits are set cannot be predicted, and here a wrong guess costs more than a few positions too many.
    size_t *const end = to + __builtin_popcountll(bits);
    do
    {
#pragma GCC unroll 4
        for (size_t step = 0; step < 4; ++step, bits &= bits - 1)
        {
            *to++ = first_position + _tzcnt_u64(bits);
        }
    } while (bits != 0);
    return end;
#else
    for (; bits != 0; bits &= bits - 1)
    {
        *to++ = first_position + __builtin_ctzll(bits);
    }
    return to;
#endif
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

    const auto reaching = [&](size_t position) SHEAF_INLINE_LAMBDA
    {
        const auto group = load_vectors<Key, group_length / lanes_of<Key>>(row + position * sizeof(Key));
        return Order::reaching([&](size_t number) SHEAF_INLINE_LAMBDA { return order.lanes_from(group.at[number]); },
                               [&](size_t /*number*/) SHEAF_INLINE_LAMBDA { return needed; });
    };
    for (size_t position = 0;;)
    {
        for (; position <= last && end <= full; position += group_length)
        {
            end = list_bits(end, reaching(position), position);
        }
        if (position < length && end <= full)
        {
            end      = list_bits(end, reaching(last) >> (position - last), position);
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
    const size_t cells = min(Shortlist::cells(k), length / group_length * group_length);
    size_t       count = length;
    Key          least = 0;
    if (cells <= close_to(k))
    {
        for (size_t position = 0; position < length; ++position)
        {
            list.positions[position] = position;
        }
        look_up_keys(exact, list, 0, length, row);
        return length <= Shortlist::most(k) ? length : cut(list, length, k, least);
    }
    in_fastest_order(exact,
                     [&](auto order)
                     {
                         if (!fold(order, list.keys, cells, row, length, least))
                         {
                             return false;
                         }
                         const Key bound = KeyGroups<Key>(list.keys, cells / group_length).bound(k, close_to(k), least);
                         count           = filter(order, exact, list, row, length, k, bound);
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
