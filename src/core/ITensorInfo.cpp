#include "arm_compute/core/ITensorInfo.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf {

void ITensorInfo::Revision::renew() noexcept
{
    static std::atomic<uint64_t> latest{0};
    _value = latest.fetch_add(1, std::memory_order_relaxed) + 1;
}

ITensorInfo &ITensorInfo::set_data_layout(const DataLayout &layout)
{
    _labels.layout = layout;
    return *this;
}

ITensorInfo &ITensorInfo::set_are_values_constant(bool are_constant)
{
    _labels.are_values_constant = are_constant;
    return *this;
}

int64_t ITensorInfo::offset_element_in_bytes(const Coordinates &position) const
{
    // Unsigned arithmetic wraps, which gives the right answer for a negative position in the padding too.
    const Strides &strides = strides_in_bytes();
    size_t         offset  = offset_first_element_in_bytes();
    for (size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
        offset += static_cast<size_t>(position[dimension]) * strides[dimension];
    return static_cast<int64_t>(offset);
}

}} // namespace arm_compute::sheaf
