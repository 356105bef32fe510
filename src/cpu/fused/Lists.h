/// \file
/// The operands that are read in order: indices, weights, offsets and ids.
#pragma once

#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/fused/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The picks that are resolved at once, not counting those that are only looked at for prefetching.
constexpr size_t window_picks = chunk_capacity - farthest_ahead;

/// Like std::iota, but in a form that GCC vectorises at -O2.
template <typename T, size_t Count>
constexpr void count_from(size_t first, std::array<T, Count> &numbers)
{
    using Unsigned = std::make_unsigned_t<T>;
    for (Unsigned i = 0; i < Count; ++i)
        numbers[i] = static_cast<T>(static_cast<Unsigned>(first) + i);
}

/// The elements of a tensor of rank 1 or 2, in row-major order.
struct List
{
    List(const uint8_t *first, size_t element_size, size_t stride) : data(first), size(element_size), step(stride) {}
    List(const uint8_t *first, const plan::TensorDesc &desc);

    /// `count` elements side by side: where they lie, or else in `scratch`. They are those from `first` on, or those
    /// that `order` names from there on.
    const uint8_t *adjacent(size_t first, size_t count, const int32_t *order, void *scratch) const
    {
        const bool is_dense = order == nullptr && step == size && row_length == SIZE_MAX;
        return is_dense ? data + first * size : collect(first, count, order, static_cast<uint8_t *>(scratch));
    }

    const uint8_t *data;
    size_t         size;
    size_t         step;
    size_t         row        = 0;
    size_t         row_length = SIZE_MAX; ///< All are in one row, unless the rows have gaps between them.

private:
    const uint8_t *collect(size_t first, size_t count, const int32_t *order, uint8_t *scratch) const;
};

/// Turns the integers of a list into numbers below a limit. It reads each once, so another thread that rewrites them
/// cannot get one past it.
class ListResolver
{
public:
    /// For indices, which become row numbers or holes.
    ListResolver(Isa isa, const plan::IndexPlan &plan);

    /// For integers that must be below `limit` as they are.
    ListResolver(Isa isa, DataType type, uint64_t limit) : ListResolver(isa, type, {limit, 1, 0, false}) {}

    /// `count` is at most chunk_capacity. See List::adjacent().
    Resolved resolve(const List &list, size_t first, size_t count, const int32_t *order, uint64_t *numbers) const;

    /// Resolves `count` indices, and fills in farthest_ahead more rows: those to come, of the `left` that the list has
    /// from `first` on.
    Resolved resolve_ahead(const List &list, size_t first, size_t count, size_t left, const int32_t *order,
                           uint64_t *rows) const;

private:
    ListResolver(Isa isa, DataType type, const AxisRule &rule);

    AxisRule                 _rule;
    Kernel<ResolveInRange>   _in_range;
    Kernel<ResolveLeniently> _leniently;
    Kernel<ResolveAny>       _any;
};
}}} // namespace arm_compute::sheaf::cpu
