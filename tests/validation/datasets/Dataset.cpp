#include "tests/validation/datasets/Dataset.h"

namespace validation {

Dataset::Dataset(Random seeded, bool is_full) : random(seeded), full(is_full) {}

Dataset::~Dataset() = default;

Dataset &Dataset::add(const Case &test)
{
    _group           = _group_is_closed ? _cases.size() : _group;
    _group_is_closed = false;
    _cases.push_back(test);
    return *this;
}

Dataset &Dataset::add(List<Case> tests)
{
    for (const Case &test : tests)
        add(test);
    return *this;
}

Dataset::Group Dataset::group()
{
    _group_is_closed = true;
    return {_cases.data() + _group, _cases.data() + _cases.size()};
}

size_t Dataset::repeat_group(size_t count)
{
    const size_t size = _cases.size() - _group;
    _group_is_closed  = true;
    for (size_t number = 0; number < size * (count - 1); ++number)
        _cases.push_back(_cases[_group + number]);
    return size;
}

Dataset &Dataset::times(size_t count)
{
    repeat_group(count);
    return *this;
}

Dataset &Dataset::any_indices()
{
    for (Case &test : group())
    {
        test.index_type = random.among(random.one_in(2) ? index_types : wide_index_types);
        test.policy     = random.one_in(3) ? OutOfRange::Error : random.among(policies);
        test.range      = random.one_in(test.policy == OutOfRange::Error ? 4 : 1) ? random.among(ranges) : Range::Valid;
        test.negatives  = !random.one_in(4);
    }
    return *this;
}

Dataset &Dataset::any_layouts(size_t rarity)
{
    for (Case &test : group())
        for (Layout *layout : {&test.src_layout, &test.index_layout, &test.updates_layout, &test.dst_layout})
            *layout = random.one_in(rarity) ? random.among(layouts) : *layout;
    return *this;
}

Dataset &Dataset::any_start()
{
    for (Case &test : group())
    {
        test.start        = random.one_in(2) ? random.among(starts) : random.among({Start::Copy, Start::InPlace});
        test.include_self = !random.one_in(4);
        test.values       = random.among({Values::Moderate, Values::Moderate, Values::Special, Values::Bits});
    }
    return *this;
}

std::vector<size_t> Dataset::lengths(size_t dense, size_t last)
{
    std::vector<size_t> chosen;
    for (size_t length = 1; length <= last; ++length)
        if (full || length <= dense || (length + 1) % 16 < 3 || random.one_in(8))
            chosen.push_back(length);
    return chosen;
}

Case random_shapes(Operator op, Random &random)
{
    // High ranks get small extents, so that sizes stay in the hundreds.
    const size_t rank    = random.one_in(4) ? random.between(1, MAX_DIMS) : random.between(1, 4);
    const auto   extents = [&](size_t count)
    {
        Shape shape = Shape::filled(count, 0);
        for (size_t dim = 0; dim < count; ++dim)
            shape[dim] = random.one_in(60) ? 0 : random.between(1, rank > 4 || count > 3 ? 3 : rank > 2 ? 6 : 20);
        return shape;
    };
    const Shape  src  = extents(rank);
    const size_t axis = random.below(rank);

    if (op == Operator::TopK)
        return top_k(src, random.between(0, src[axis]), axis);
    if (op == Operator::Gather)
    {
        const size_t batch = random.one_in(2) ? random.between(0, axis) : 0;
        const size_t picks = random.below(rank > 6 ? MAX_DIMS + 2 - rank : 3);
        return gather(src, src.part(0, batch) + extents(picks), axis, batch);
    }
    if (op == Operator::GatherElements || op == Operator::ScatterElements)
    {
        Shape indices = src.with(axis, extents(1)[0]);
        for (size_t dim = 0; dim < rank; ++dim)
            if (indices[dim] > 1 && random.one_in(4))
                indices[dim] = random.between(1, indices[dim]);
        return (op == Operator::GatherElements ? gather_elements : scatter_elements)(src, indices, axis);
    }
    const size_t batch  = op == Operator::GatherND && random.one_in(2) ? random.below(rank) : 0;
    const size_t length = random.between(rank < 7 && random.one_in(10) ? 0 : 1, rank - batch);
    const Shape  indices =
        src.part(0, batch) + extents(random.below(rank > 6 ? MAX_DIMS + 1 - rank : 3)) + Shape{length};
    return op == Operator::GatherND ? gather_nd(src, indices, batch) : scatter_nd(src, indices);
}

} // namespace validation
