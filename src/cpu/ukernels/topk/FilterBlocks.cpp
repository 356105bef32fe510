// The best elements of the chosen blocks are k or more, so no winner is worse than the worst of them. Unless winners
// lie close together or tie, few others reach it.
#include "src/cpu/ukernels/topk/Listing.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Stops early once the list has passed `full`.
template <typename Order>
size_t *list_blocks(const Order order, typename Order::Key bound, size_t *end, const size_t *full, const BlockedRow row,
                    const size_t *blocks, size_t count)
{
    constexpr size_t size   = sizeof(bound);
    constexpr size_t ahead  = 4;
    const auto       needed = order.lanes_at(bound);
    for (size_t number = 0; number < count; ++number)
    {
        size_t       position = blocks[number] * row.block_length;
        const size_t later    = blocks[min(number + ahead, count - 1)] * row.block_length - position;
        for (const size_t stop = position + row.block_length; position != stop; position += group_length)
        {
            prefetch_lines<size>(row.first + (position + later) * size);
            end = list_bits(end, reaching(order, row.first + position * size, needed), position);
            if (end > full)
            {
                return end;
            }
        }
    }
    return end;
}

template <typename Exact>
size_t filter_blocks(const Candidates &list, size_t most, const BlockedRow &row, const Candidates &blocks, size_t count,
                     const KeyRule &rule)
{
    using Key = typename Exact::Key;
    Key worst = ~Key{0};
    Key best  = 0;
    for (size_t number = 0; number < count; ++number)
    {
        worst = min(worst, load<Key>(blocks.keys + number * sizeof(Key)));
        best  = max(best, load<Key>(blocks.keys + number * sizeof(Key)));
    }
    const Exact         exact(rule);
    const size_t *const full = list.positions + most;
    size_t             *end  = list.positions;
    in_fastest_order(exact,
                     [&](auto order)
                     {
                         // A NaN that is worse than the bound does no harm: it fails every comparison.
                         if (!order.can_compare(best) || !order.can_compare(worst))
                         {
                             return false;
                         }
                         end = list_blocks(order, worst, end, full, row, blocks.positions, count);
                         return true;
                     });
    // Nothing is known of the ragged end, so it is compared by key.
    for (size_t position = row.length & -row.block_length; position < row.length && end <= full;
         position += group_length)
    {
        const size_t   start = min(position, row.length - group_length);
        const uint64_t bits  = reaching(exact, row.first + start * sizeof(Key), exact.lanes_at(worst));
        end                  = list_bits(end, bits >> (position - start), position);
    }
    const size_t listed = end > full ? 0 : end - list.positions;
    look_up_keys(exact, list, 0, listed, row.first);
    return listed;
}
} // namespace

template <>
KernelList<FilterBlocks> kernels<FilterBlocks, this_isa>()
{
    // The portable path does without, to keep the library small.
    if constexpr (this_isa == Isa::portable)
    {
        return {};
    }
    static constexpr MicroKernel<FilterBlocks> list[] = {SHEAF_FOR_EACH_KIND(filter_blocks)};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
