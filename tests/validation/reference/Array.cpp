#include "tests/validation/reference/Array.h"

namespace validation {

Array::Array() : Array({0}, arm_compute::DataType::U8) {}

Array::Array(const Shape &shape, arm_compute::DataType type)
    : _shape(shape), _format(type), _count(shape.product()), _mask(_format.all_bits()),
      _bytes(_count * _format.size + sizeof(uint64_t))
{}

Array::Array(const Shape &shape, arm_compute::DataType type, std::initializer_list<int64_t> integers)
    : Array(shape, type)
{
    size_t ordinal = 0;
    for (const int64_t value : integers)
        set(ordinal++, _format.is_float() ? _format.encode(static_cast<double>(value)) : value);
}

bool Array::operator==(const Array &other) const
{
    return _shape == other._shape && _format.size == other._format.size &&
           std::memcmp(address(0), other.address(0), _count * _format.size) == 0;
}

} // namespace validation
