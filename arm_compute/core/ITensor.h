#pragma once

#include "arm_compute/core/ITensorInfo.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {

/// A description and the memory that it describes.
class SHEAF_API ITensor
{
public:
    virtual ~ITensor() = default;

    virtual ITensorInfo *info() const = 0;
    virtual ITensorInfo *info() { return static_cast<const ITensor *>(this)->info(); }

    /// The start of the memory, padding included, or null if there is none.
    virtual uint8_t *buffer() const = 0;

    /// The address of an element. The position is not checked.
    uint8_t *ptr_to_element(const Coordinates &position) const
    {
        return buffer() + info()->offset_element_in_bytes(position);
    }
};

}} // namespace arm_compute::sheaf
