// The one pass over a long row: a load and a maximum for each vector, with no branch that depends on the data.
#include "src/cpu/ukernels/topk/Orders.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Returns false if a NaN may have spoilt the result.
template <typename Order>
bool try_blocks(const Order order, uint8_t *best, const uint8_t *at, size_t block_bytes, size_t count)
{
    using Key                = typename Order::Key;
    using Lanes              = typename Order::Lanes;
    constexpr size_t vectors = BestOfBlocks::granule / vector_bytes;

    Lanes      seen{};
    const auto best_of_granule = [&]() SHEAF_INLINE_LAMBDA
    {
        const auto lanes = [&, granule = at](size_t number) SHEAF_INLINE_LAMBDA
        { return order.lanes_from(granule + number * vector_bytes); };
        prefetch_lines<BestOfBlocks::granule / cache_line>(at + 2048);
        at += BestOfBlocks::granule;
        seen = Order::watch(seen, tree<vectors>(lanes, Order::watch));
        return tree<vectors>(lanes, Order::better);
    };

    Lanes overall{};
    for (const uint8_t *const end = best + count * sizeof(Key); best != end; best += sizeof(Key))
    {
        const uint8_t *const block_end = at + block_bytes;
        Lanes                lanes     = best_of_granule();
        while (at != block_end)
        {
            lanes = Order::better(lanes, best_of_granule());
        }
        store(best, order.best_element(lanes));
        overall = Order::better(overall, lanes);
    }
    return !Order::is_spoilt(overall, seen);
}

template <typename Exact>
void best_of_blocks(uint8_t *best, const uint8_t *blocks, size_t block_bytes, size_t count, const KeyRule &rule)
{
    // A NaN costs a second pass over one batch, which is still in cache.
    const size_t batch = 1 + (size_t{32} << 10U) / block_bytes;
    for (size_t first = 0; first < count; first += batch)
    {
        in_fastest_order(Exact(rule),
                         [&](auto order)
                         {
                             return try_blocks(order, best + first * sizeof(typename Exact::Key),
                                               blocks + first * block_bytes, block_bytes, min(batch, count - first));
                         });
    }
}
} // namespace

template <>
KernelList<BestOfBlocks> kernels<BestOfBlocks, this_isa>()
{
    static constexpr MicroKernel<BestOfBlocks> list[] = {SHEAF_FOR_EACH_KIND(best_of_blocks)};
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
