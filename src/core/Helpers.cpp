#include "arm_compute/core/Helpers.h"

namespace arm_compute { inline namespace sheaf {

Iterator::Iterator(const ITensor *tensor, const Window &window)
{
    if (tensor == nullptr || tensor->buffer() == nullptr)
        throw_error("Iterator: the tensor is null or has no memory");
    _first = tensor->buffer() + tensor->info()->offset_first_element_in_bytes();

    const Strides &strides = tensor->info()->strides_in_bytes();
    int64_t        start   = 0;
    for (size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const auto stride = static_cast<int64_t>(strides[dimension]);
        _steps[dimension] = window[dimension].step() * stride;
        start += window[dimension].start() * stride;
    }
    _offsets.fill(start);
}

}} // namespace arm_compute::sheaf
