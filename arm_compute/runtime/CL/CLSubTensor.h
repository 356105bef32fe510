#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/SubTensorInfo.h"
#include "arm_compute/runtime/CL/CLScheduler.h"

namespace arm_compute { inline namespace sheaf {
/// A box inside another OpenCL tensor, whose buffer it shares. It may start at any element.
class SHEAF_API CLSubTensor : public ICLTensor
{
public:
    /// Throws unless the box lies inside `parent`, which needs no memory yet and must outlive this object.
    CLSubTensor(ICLTensor *parent, const TensorShape &shape, const Coordinates &origin)
        : _parent(parent), _info(parent != nullptr ? parent->info() : nullptr, shape, origin)
    {}

    ICLTensor *parent() { return _parent; }

    /// As in ICLTensor, on CLScheduler's queue. The whole parent is mapped.
    void map(bool blocking = true) { map(CLScheduler::get().queue(), blocking); }
    void unmap() { unmap(CLScheduler::get().queue()); }

    void map(cl::CommandQueue &queue, bool blocking = true) override { _parent->map(queue, blocking); }
    void unmap(cl::CommandQueue &queue) override { _parent->unmap(queue); }

    ITensorInfo      *info() const override { return &_info; }
    ITensorInfo      *info() override { return &_info; }
    uint8_t          *buffer() const override { return _parent->buffer(); }
    const cl::Buffer &cl_buffer() const override { return _parent->cl_buffer(); }

private:
    ICLTensor            *_parent;
    mutable SubTensorInfo _info;
};
}} // namespace arm_compute::sheaf
