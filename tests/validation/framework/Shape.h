#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace validation {

/// Extents, a position or strides. The whole suite is row-major, as the operators' formulas are: outermost first.
class Shape
{
public:
    Shape() = default;
    Shape(std::initializer_list<size_t> values);

    /// `rank` copies of one value.
    static Shape filled(size_t rank, size_t value);

    size_t rank() const { return _rank; }
    size_t back() const { return _values[_rank - 1]; }
    size_t product() const;

    size_t  operator[](size_t dim) const { return _values[dim]; }
    size_t &operator[](size_t dim) { return _values[dim]; }

    /// The dimensions from `first` up to, but not including, `end`.
    Shape part(size_t first, size_t end) const;
    Shape from(size_t first) const { return part(first, _rank); }
    Shape with(size_t dim, size_t value) const;

    /// The position of the element that comes `ordinal`-th in row-major order.
    Shape position_of(size_t ordinal) const;

    size_t ordinal_of(const Shape &position) const
    {
        size_t ordinal = 0;
        for (size_t dim = 0; dim < _rank; ++dim)
            ordinal = ordinal * _values[dim] + position[dim];
        return ordinal;
    }

    /// Moves a position to the next in row-major order.
    void advance(Shape &position) const
    {
        for (size_t dim = _rank; dim-- > 0; position[dim] = 0)
            if (++position[dim] < _values[dim])
                return;
    }

    /// Joins two shapes.
    Shape operator+(const Shape &inner) const;
    bool  operator==(const Shape &other) const;

private:
    void append(size_t value);

    size_t _values[8] = {};
    size_t _rank      = 0;
};

} // namespace validation
