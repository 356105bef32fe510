#pragma once

#include "arm_compute/core/Error.h"

#include <array>
#include <cstddef>
#include <type_traits>

namespace arm_compute { inline namespace sheaf {

/// The highest rank of a tensor.
constexpr size_t MAX_DIMS = 8;

/// Throws unless `dimension` is below MAX_DIMS.
inline void check_dimension(size_t dimension)
{
    if (dimension >= MAX_DIMS)
        throw_error("A tensor has at most 8 dimensions");
}

/// One value for each dimension, innermost first. Values that were never set are 0.
template <typename T>
class Dimensions
{
public:
    static constexpr size_t num_max_dimensions = MAX_DIMS;

    template <typename... Ts, typename = std::enable_if_t<(std::is_integral_v<Ts> && ...)>>
    constexpr Dimensions(Ts... values) : _values{static_cast<T>(values)...}, _num_dimensions(sizeof...(values))
    {}

    /// Sets one value, and raises num_dimensions() to include it.
    void set(size_t dimension, T value)
    {
        check_dimension(dimension);
        _values[dimension] = value;
        if (dimension >= _num_dimensions)
            _num_dimensions = dimension + 1;
    }

    constexpr size_t num_dimensions() const { return _num_dimensions; }

    /// Changes no value. Throws above MAX_DIMS.
    void set_num_dimensions(size_t count)
    {
        if (count != 0)
            check_dimension(count - 1);
        _num_dimensions = count;
    }

    constexpr const T &operator[](size_t dimension) const { return _values[dimension]; }
    constexpr T       &operator[](size_t dimension) { return _values[dimension]; }

    constexpr T x() const { return _values[0]; }
    constexpr T y() const { return _values[1]; }
    constexpr T z() const { return _values[2]; }

    /// As in ACL, iteration covers all MAX_DIMS values.
    constexpr const T *begin() const { return _values.data(); }
    constexpr const T *end() const { return begin() + MAX_DIMS; }

    friend bool operator==(const Dimensions &a, const Dimensions &b)
    {
        return a._num_dimensions == b._num_dimensions && a._values == b._values;
    }
    friend bool operator!=(const Dimensions &a, const Dimensions &b) { return !(a == b); }

private:
    std::array<T, MAX_DIMS> _values;
    size_t                  _num_dimensions;
};

}} // namespace arm_compute::sheaf
