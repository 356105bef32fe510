#include "src/cpu/fused/Lists.h"

#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <size_t Size>
void collect_elements(const List list, size_t first, size_t count, uint8_t *to)
{
    for (size_t row = first / list.row_length, column = first % list.row_length; count != 0; ++row, column = 0)
    {
        const size_t   run  = std::min(count, list.row_length - column);
        const uint8_t *from = list.data + row * list.row + column * list.step;
#pragma GCC unroll 4
        for (const uint8_t *const end = to + run * Size; to != end; to += Size, from += list.step)
            std::memcpy(to, from, Size);
        count -= run;
    }
}
} // namespace

bool never_fall(Offsets &numbers, size_t count)
{
    // Groups of a fixed size are vectorised at -O2.
    constexpr size_t            group = 8;
    std::array<uint64_t, group> steps{};
    std::fill_n(&numbers[count], group, numbers[count - 1]);
    for (const uint64_t *some = numbers.data(); some < &numbers[count - 1]; some += group)
    {
#pragma GCC unroll 8
        for (size_t i = 0; i < group; ++i)
            steps[i] |= some[i + 1] - some[i];
    }
    return std::accumulate(steps.begin(), steps.end(), uint64_t{0}, std::bit_or()) >> 63U == 0;
}

List::List(const uint8_t *first, const plan::TensorDesc &desc) : List(first, desc.element_size, desc.strides[0])
{
    const size_t length = desc.shape.extent(0);
    if (desc.shape.extent(1) == 1 || length == 0)
        return;
    if (length == 1)
        step = desc.strides[1];
    else if (desc.strides[1] != length * step)
    {
        row        = desc.strides[1];
        row_length = length;
    }
}

const uint8_t *List::collect(size_t first, size_t count, uint8_t *scratch) const
{
    switch (size)
    {
    case 1: collect_elements<1>(*this, first, count, scratch); break;
    case 2: collect_elements<2>(*this, first, count, scratch); break;
    case 4: collect_elements<4>(*this, first, count, scratch); break;
    default: collect_elements<8>(*this, first, count, scratch); break;
    }
    return scratch;
}

ListResolver::ListResolver(Isa isa, const plan::IndexPlan &plan)
    : ListResolver(isa, plan.index_type,
                   {plan.table_shape.extent(1), 1, static_cast<int>(plan.policy(0)),
                    plan.negative_indices && plan::has_sign(plan.index_type)})
{}

ListResolver::ListResolver(Isa isa, DataType type, const AxisRule &rule)
    : _rule(rule), _any(find_kernel<ResolveAny>(Isa::portable, index_type_of(type)))
{
    if (rule.limit == 0 || rule.limit > largest_narrow_axis)
        return;
    _in_range = find_kernel<ResolveInRange>(isa, index_type_of(type));
    if (rule.policy == POLICY_IGNORE || rule.policy == POLICY_CLAMP)
        _leniently = find_kernel<ResolveLeniently>(isa, index_type_of(type));
}

Resolved ListResolver::resolve(const List &list, size_t first, size_t count, uint64_t *numbers, size_t stride) const
{
    static constexpr Offsets zeros{};

    Offsets              scratch;
    const uint8_t *const integers    = list.adjacent(first, count, scratch.data());
    const bool           has_vectors = count >= fewest_vector_indices && stride <= largest_narrow_axis;
    AxisRule             rule        = _rule;
    rule.stride                      = stride;
    if (has_vectors && _in_range && _in_range(integers, count, rule, zeros.data(), numbers))
        return Resolved::All;
    if (has_vectors && _leniently ? _leniently(integers, count, rule, zeros.data(), numbers)
                                  : _any(integers, list.size, count, rule, zeros.data(), numbers))
        return Resolved::All;
    return _rule.policy == POLICY_IGNORE ? Resolved::WithHoles : Resolved::BadIndex;
}

Resolved ListResolver::resolve_ahead(const List &list, size_t first, size_t count, size_t left, uint64_t *rows,
                                     size_t stride) const
{
    const size_t known = std::min(count + farthest_ahead, left);
    std::fill(rows + known, rows + count + farthest_ahead, 0);
    return resolve(list, first, known, rows, stride);
}

Resolved Picks::rows_of(size_t first, size_t window, Offsets &rows, size_t stride) const
{
    if (indices.data != nullptr)
        return resolver.resolve_ahead(indices, first, window, count - first, rows.data(), stride);
    count_from(first * stride, rows, stride);
    return Resolved::All;
}
}}} // namespace arm_compute::sheaf::cpu
