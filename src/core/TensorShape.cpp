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

void TensorShape::set_num_dimensions(size_t count)
{
    if (count != 0)
        set(count - 1, (*this)[count - 1]);
    std::fill(_extents.begin() + count, _extents.end(), 1);
    _rank = _num_dimensions = static_cast<unsigned char>(count);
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
