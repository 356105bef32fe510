#include "src/cpu/fused/PickWindow.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
bool PickWindow::open(size_t begin, size_t end, size_t stride)
{
    const size_t count = end - begin;
    _begin             = begin;
    _weights           = _picks.weights.adjacent(begin, count, _collected_weights.data());

    // Numbers lie in records, and so are always collected.
    if (_wants_numbers && _picks.numbers.adjacent(begin, count, _numbers.data()) == nullptr)
        count_from(begin, _numbers);

    const Resolved outcome = _picks.rows_of(begin, count, _rows, stride);
    _has_holes             = outcome == Resolved::WithHoles;
    if (_has_holes)
        close_holes(count);
    return outcome != Resolved::BadIndex;
}

void PickWindow::close_holes(size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; ++i)
    {
        const uint64_t row = _rows[i];
        _kept_before[i]    = static_cast<uint16_t>(kept);
        _rows[kept]        = row;
        if (_weights != nullptr)
            std::memmove(&_collected_weights[kept], _weights + i * sizeof(float), sizeof(float));
        if (_wants_numbers)
            _numbers[kept] = _numbers[i];
        kept += row != hole ? 1 : 0;
    }
    std::memmove(&_rows[kept], &_rows[count], farthest_ahead * sizeof(uint64_t));
    _kept_before[count] = static_cast<uint16_t>(kept);
    if (_weights != nullptr)
        _weights = reinterpret_cast<const uint8_t *>(_collected_weights.data());
}
}}} // namespace arm_compute::sheaf::cpu
