/// \file
/// The operands that are read in order: indices, weights, offsets and ids.
#pragma once

#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/fused/Specs.h"
#include "src/rules/Index.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The picks that are resolved at once, not counting those that are only looked at for prefetching.
constexpr size_t window_picks = chunk_capacity - farthest_ahead;

/// Like std::iota, but in a form that GCC vectorises at -O2.
template <typename T, size_t Count>
constexpr void count_from(size_t first, std::array<T, Count> &numbers, size_t step = 1)
{
    using Unsigned = std::make_unsigned_t<T>;
    auto number    = static_cast<Unsigned>(first);
    for (size_t i = 0; i < Count; ++i, number += static_cast<Unsigned>(step))
        numbers[i] = static_cast<T>(number);
}

/// Whether the first `count` numbers, which are below 2^63, are in order. It overwrites up to 8 after them.
bool never_fall(Offsets &numbers, size_t count);

/// The elements of a tensor of rank 1 or 2, in row-major order.
struct List
{
    List(const uint8_t *first, size_t element_size, size_t stride) : data(first), size(element_size), step(stride) {}
    List(const uint8_t *first, const plan::TensorDesc &desc);

    /// `count` elements from `first` on, side by side: where they lie, or else in `scratch`. Null without data.
    const uint8_t *adjacent(size_t first, size_t count, void *scratch) const
    {
        if (data == nullptr)
            return nullptr;
        const bool is_dense = step == size && row_length == SIZE_MAX;
        return is_dense ? data + first * size : collect(first, count, static_cast<uint8_t *>(scratch));
    }

    const uint8_t *data;
    size_t         size;
    size_t         step;
    size_t         row        = 0;
    size_t         row_length = SIZE_MAX; ///< All are in one row, unless the rows have gaps between them.

private:
    const uint8_t *collect(size_t first, size_t count, uint8_t *scratch) const;
};

/// Turns the integers of a list into numbers below a limit. It reads each once, so another thread that rewrites them
/// cannot get one past it.
class ListResolver
{
public:
    /// For indices, which become row numbers or holes.
    ListResolver(Isa isa, const plan::IndexPlan &plan);

    /// For integers that must be below `limit` as they are.
    ListResolver(Isa isa, DataType type, uint64_t limit, int policy = POLICY_ERROR)
        : ListResolver(isa, type, {limit, 1, policy, false})
    {}

    /// `count` is at most chunk_capacity. Each number is multiplied by `stride`.
    Resolved resolve(const List &list, size_t first, size_t count, uint64_t *numbers, size_t stride = 1) const;

    /// Resolves `count` indices, and fills in farthest_ahead more rows: those to come, of the `left` that the list has
    /// from `first` on.
    Resolved resolve_ahead(const List &list, size_t first, size_t count, size_t left, uint64_t *rows,
                           size_t stride = 1) const;

private:
    ListResolver(Isa isa, DataType type, const AxisRule &rule);

    AxisRule                 _rule;
    Kernel<ResolveInRange>   _in_range;
    Kernel<ResolveLeniently> _leniently;
    Kernel<ResolveAny>       _any;
};

/// The picks of a GatherReduce, in some order. A list without data is left out.
struct Picks
{
    size_t       count;
    List         indices; ///< Without them, pick e is row e.
    ListResolver resolver;
    List         weights;
    List         numbers{nullptr, 0, 0}; ///< What winners are called, as S32. Without them, the picks are counted.

    /// The rows of a window of picks, as from ListResolver::resolve_ahead().
    Resolved rows_of(size_t first, size_t window, Offsets &rows, size_t stride = 1) const;
};
}}} // namespace arm_compute::sheaf::cpu
