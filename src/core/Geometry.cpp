#include "src/core/Geometry.h"

#include "src/core/Saturating.h"

namespace arm_compute { inline namespace sheaf {

size_t span_of(const TensorShape &shape, size_t element_size, const Strides &strides)
{
    if (shape.total_size() == 0)
        return 0;
    size_t span = element_size;
    for (size_t dimension = 0; dimension < shape.rank(); ++dimension)
        span = saturating_add(span, saturating_multiply(shape[dimension] - 1, strides[dimension]));
    return span;
}

std::string misfit_in(const ITensorInfo &parent, const TensorShape &shape, const Coordinates &origin)
{
    for (size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const size_t  room  = parent.dimension(dimension);
        const int64_t start = origin[dimension];
        if (start < 0 || shape[dimension] > room || static_cast<size_t>(start) > room - shape[dimension])
            return "extent " + std::to_string(shape[dimension]) + " from " + std::to_string(start) + " in dimension " +
                   std::to_string(dimension) + " does not fit the parent's " + std::to_string(room);
    }
    return {};
}

}} // namespace arm_compute::sheaf
