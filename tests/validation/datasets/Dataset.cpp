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

} // namespace validation
