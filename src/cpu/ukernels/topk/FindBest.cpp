// One pass finds the best key of each stretch of a row, with no branch that depends on the data. Only the first stretch
// that has the best of all is read again, for the position.
#include "src/cpu/ukernels/topk/Listing.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Returns false if a NaN may have spoilt the result.
template <typename Order>
SHEAF_INLINE bool try_row(const Order order, const uint8_t *row, size_t length, size_t &position)
{
    using Key                = typename Order::Key;
    using Lanes              = typename Order::Lanes;
    constexpr size_t vectors = group_length / lanes_of<Key>;
    // Each stretch costs a reduction across lanes, which in a short row is less than searching a long stretch.
    const size_t stretch = (length * sizeof(Key) <= 8192 ? 512 : 2048) / sizeof(Key);

    // A ragged end overlaps the group before it.
    const size_t last = length - group_length;
    Lanes        seen{};
    const auto   best_of_group = [&](size_t first) SHEAF_INLINE_LAMBDA
    {
        const uint8_t *const group = row + first * sizeof(Key);
        const auto           lanes = [&](size_t number) SHEAF_INLINE_LAMBDA
        { return order.lanes_from(group + number * vector_bytes); };
        prefetch_lines<sizeof(Key)>(group + 2048);
        seen = Order::watch(seen, tree<vectors>(lanes, Order::watch));
        return tree<vectors>(lanes, Order::better);
    };

    Key    best    = 0;
    size_t winning = 0;
    Lanes  overall{};
    for (size_t first = 0; first < length; first += stretch)
    {
        Lanes lanes = best_of_group(min(first, last));
        for (size_t group = first + group_length; group < min(first + stretch, length); group += group_length)
            lanes = Order::better(lanes, best_of_group(min(group, last)));
        const Key key = order.best_key(lanes);
        winning       = key > best ? first : winning;
        best          = max(best, key);
        overall       = Order::better(overall, lanes);
    }
    if (Order::is_spoilt(overall, seen))
        return false;

    // The test for the last group is for a row that another thread rewrites.
    const Lanes needed = order.lanes_at(best);
    for (size_t group = min(winning, last);; group = min(group + group_length, last))
    {
        if (const uint64_t bits = reaching(order, row + group * sizeof(Key), needed); bits != 0 || group == last)
        {
            position = group + __builtin_ctzll(bits | uint64_t{1} << 63U);
            return true;
        }
    }
}

template <typename Exact>
void find_best(size_t *positions, const uint8_t *row, size_t step, size_t rows, size_t length, const KeyRule &rule)
{
    for (; rows > 0; --rows, ++positions, row += step)
        in_fastest_order(Exact(rule),
                         [&](auto order) SHEAF_INLINE_LAMBDA { return try_row(order, row, length, *positions); });
}
} // namespace

template <>
KernelList<FindBest> kernels<FindBest, this_isa>()
{
    static constexpr MicroKernel<FindBest> list[] = {SHEAF_FOR_EACH_KIND(find_best)};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
