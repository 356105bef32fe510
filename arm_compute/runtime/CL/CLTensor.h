#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensorAllocator.h"

namespace arm_compute { inline namespace sheaf {
/// A tensor in the device's memory. Describe it with allocator()->init(), then allocate or import its buffer.
class SHEAF_API CLTensor : public ICLTensor
{
public:
    CLTensorAllocator *allocator() { return &_allocator; }

    /// As in ICLTensor, on CLScheduler's queue.
    void map(bool blocking = true) { map(CLScheduler::get().queue(), blocking); }
    void unmap() { unmap(CLScheduler::get().queue()); }

    void map(cl::CommandQueue &queue, bool blocking = true) override { _allocator.map(queue, blocking); }
    void unmap(cl::CommandQueue &queue) override { _allocator.unmap(queue); }

    ITensorInfo      *info() const override { return &_allocator.info(); }
    ITensorInfo      *info() override { return &_allocator.info(); }
    uint8_t          *buffer() const override { return _allocator.data(); }
    const cl::Buffer &cl_buffer() const override { return _allocator.cl_data(); }

private:
    mutable CLTensorAllocator _allocator;
};
}} // namespace arm_compute::sheaf
