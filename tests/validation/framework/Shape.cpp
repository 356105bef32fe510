#include "tests/validation/framework/Shape.h"

#include "arm_compute/core/Dimensions.h"

#include <cstring>

namespace validation {

Shape::Shape(std::initializer_list<size_t> values)
{
    for (const size_t value : values)
        append(value);
}

Shape Shape::filled(size_t rank, size_t value)
{
    Shape shape;
    while (shape._rank < rank)
        shape.append(value);
    return shape;
}

size_t Shape::product() const
{
    size_t result = 1;
    for (size_t dim = 0; dim < _rank; ++dim)
        result *= _values[dim];
    return result;
}

Shape Shape::part(size_t first, size_t end) const
{
    Shape shape;
    for (size_t dim = first; dim < end; ++dim)
        shape.append(_values[dim]);
    return shape;
}

Shape Shape::with(size_t dim, size_t value) const
{
    Shape shape = *this;
    shape[dim]  = value;
    return shape;
}

Shape Shape::position_of(size_t ordinal) const
{
    Shape position = *this;
    for (size_t dim = _rank; dim-- > 0; ordinal /= _values[dim])
        position[dim] = ordinal % _values[dim];
    return position;
}

Shape Shape::operator+(const Shape &inner) const
{
    Shape shape = *this;
    for (size_t dim = 0; dim < inner._rank; ++dim)
        shape.append(inner[dim]);
    return shape;
}

bool Shape::operator==(const Shape &other) const
{
    return _rank == other._rank && std::memcmp(_values, other._values, sizeof _values) == 0;
}

void Shape::append(size_t value)
{
    arm_compute::check_dimension(_rank);
    _values[_rank++] = value;
}

} // namespace validation
