#pragma once

#include "arm_compute/core/Dimensions.h"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <vector>

namespace arm_compute { inline namespace sheaf {

/// The extents of a tensor. Dimension 0 is innermost; from_row_major() takes the order of NumPy, ONNX and PyTorch.
///
/// rank() is kept as declared, and is what the operators use. num_dimensions() and == follow ACL, where outer
/// extents of 1 drop out: TensorShape(3, 10, 1) has rank 3, has 2 dimensions, and equals TensorShape(3, 10).
class SHEAF_API TensorShape
{
public:
    static constexpr size_t num_max_dimensions = MAX_DIMS;

    /// An extent of any integer type. A negative one throws.
    struct Extent
    {
        template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
        Extent(Integer extent) : value(static_cast<size_t>(extent))
        {
            if constexpr (std::is_signed_v<Integer>)
            {
                if (extent < 0)
                    throw_error("TensorShape: an extent is " + std::to_string(extent) + ", but must not be negative");
            }
        }

        size_t value;
    };

    /// A shape that is not set yet. For rank 0, use scalar().
    TensorShape() = default;

    /// Extents, innermost first.
    template <typename... Ts, typename = std::enable_if_t<(std::is_integral_v<Ts> && ...)>>
    TensorShape(Ts... extents)
    {
        static_assert(sizeof...(extents) <= MAX_DIMS, "A tensor has at most 8 dimensions");
        (set(_rank, Extent(extents).value), ...);
    }

    /// The shape of rank 0, which holds one element.
    static TensorShape scalar();

    /// Extents, outermost first. No extents give scalar(), and more than MAX_DIMS throw.
    static TensorShape from_row_major(std::initializer_list<Extent> extents) { return reversed(extents); }
    template <typename Integer>
    static TensorShape from_row_major(const std::vector<Integer> &extents)
    {
        return reversed(extents);
    }

    std::vector<size_t> to_row_major() const;

    /// Sets one extent, which may be 0, and raises rank() to include it.
    /// With `drop_outer_ones` false, num_dimensions() counts this dimension even if its extent is 1.
    TensorShape &set(size_t dimension, size_t extent, bool drop_outer_ones = true)
    {
        check_dimension(dimension);
        const auto count    = static_cast<unsigned char>(dimension + 1);
        _extents[dimension] = extent;
        _is_set             = true;
        _rank               = std::max(_rank, count);
        _num_dimensions     = std::max(_num_dimensions, count);
        while (drop_outer_ones && _num_dimensions > 1 && _extents[_num_dimensions - 1] == 1)
            --_num_dimensions;
        return *this;
    }

    /// Sets both rank() and num_dimensions(). New dimensions have extent 1, and those past `count` are dropped.
    /// Throws above MAX_DIMS.
    void set_num_dimensions(size_t count);

    bool   is_set() const { return _is_set; }
    size_t rank() const { return _rank; }
    size_t num_dimensions() const { return _num_dimensions; }

    /// The extent of a dimension, or 1 past the rank.
    size_t operator[](size_t dimension) const { return dimension < MAX_DIMS ? _extents[dimension] : 1; }
    size_t x() const { return _extents[0]; }
    size_t y() const { return _extents[1]; }
    size_t z() const { return _extents[2]; }

    /// As in ACL, iteration covers all MAX_DIMS extents.
    const size_t *begin() const { return _extents.data(); }
    const size_t *end() const { return begin() + MAX_DIMS; }

    /// The number of elements: 0 if the shape is not set, SIZE_MAX if the product overflows.
    size_t total_size() const;
    /// The product of the extents below `dimension`.
    size_t total_size_lower(size_t dimension) const;
    /// The product of the extents from `dimension` up.
    size_t total_size_upper(size_t dimension) const;

    /// Whether all MAX_DIMS extents agree, however many outer ones each shape counts.
    friend bool have_same_extents(const TensorShape &a, const TensorShape &b)
    {
        return a._is_set == b._is_set && a._extents == b._extents;
    }

    friend bool operator==(const TensorShape &a, const TensorShape &b)
    {
        return a._num_dimensions == b._num_dimensions && have_same_extents(a, b);
    }
    friend bool operator!=(const TensorShape &a, const TensorShape &b) { return !(a == b); }

private:
    template <typename Extents>
    static TensorShape reversed(const Extents &extents)
    {
        TensorShape shape = scalar();
        for (auto extent = std::rbegin(extents); extent != std::rend(extents); ++extent)
            shape.set(shape.rank(), Extent(*extent).value);
        return shape;
    }

    std::array<size_t, MAX_DIMS> _extents{1, 1, 1, 1, 1, 1, 1, 1};
    unsigned char                _rank           = 0;
    unsigned char                _num_dimensions = 0;
    bool                         _is_set         = false;
};

/// Converts a row-major axis, which may be negative, to a dimension in [0, rank).
/// An axis outside [-rank, rank) stays outside that range, so that validate() refuses it.
constexpr int axis_from_row_major(int axis, size_t rank)
{
    const int count = static_cast<int>(rank);
    if (axis < -count || axis >= count)
        return axis;
    return axis < 0 ? -1 - axis : count - 1 - axis;
}

}} // namespace arm_compute::sheaf
