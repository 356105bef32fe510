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

    /// ACL's note to the owner that no function needs the memory any more. Sheaf's functions never mark a tensor.
    bool is_used() const { return _is_used; }
    void mark_as_unused() const { _is_used = false; }
    void mark_as_used() const { _is_used = true; }

private:
    mutable bool _is_used = true;
};

}} // namespace arm_compute::sheaf
