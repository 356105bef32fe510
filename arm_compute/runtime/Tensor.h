#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/runtime/TensorAllocator.h"

namespace arm_compute { inline namespace sheaf {

/// A tensor in the CPU's memory. Describe it with allocator()->init(), then allocate or import its memory.
class SHEAF_API Tensor : public ITensor
{
public:
    TensorAllocator *allocator() { return &_allocator; }

    ITensorInfo *info() const override { return &_allocator.info(); }
    ITensorInfo *info() override { return &_allocator.info(); }
    uint8_t     *buffer() const override { return _allocator.data(); }

private:
    mutable TensorAllocator _allocator;
};

}} // namespace arm_compute::sheaf
