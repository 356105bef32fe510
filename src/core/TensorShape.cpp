#include "arm_compute/core/TensorShape.h"

#include "src/core/Saturating.h"

#include <algorithm>
#include <numeric>

namespace arm_compute { inline namespace sheaf {
namespace {

size_t product(const size_t *first, const size_t *last)
{
    return std::accumulate(first, last, size_t{1}, saturating_multiply);
}

} // namespace

TensorShape TensorShape::scalar()
{
    TensorShape shape;
    shape._is_set = true;
    return shape;
}

std::vector<size_t> TensorShape::to_row_major() const
{
    return {_extents.rend() - _rank, _extents.rend()};
}

TensorShape &TensorShape::set(size_t dimension, size_t extent, bool drop_outer_ones)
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

size_t TensorShape::total_size() const
{
    return _is_set ? product(begin(), begin() + _rank) : 0;
}

size_t TensorShape::total_size_lower(size_t dimension) const
{
    return product(begin(), begin() + std::min(dimension, MAX_DIMS));
}

size_t TensorShape::total_size_upper(size_t dimension) const
{
    return product(begin() + std::min(dimension, MAX_DIMS), end());
}

}} // namespace arm_compute::sheaf
