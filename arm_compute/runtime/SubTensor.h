#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/SubTensorInfo.h"

namespace arm_compute { inline namespace sheaf {

/// A box inside another tensor, whose memory it shares.
class SHEAF_API SubTensor : public ITensor
{
public:
    /// Throws unless the box lies inside `parent`, which needs no memory yet and must outlive this object.
    SubTensor(ITensor *parent, const TensorShape &shape, const Coordinates &origin)
        : _parent(parent), _info(parent != nullptr ? parent->info() : nullptr, shape, origin)
    {}

    ITensor *parent() { return _parent; }

    ITensorInfo *info() const override { return &_info; }
    ITensorInfo *info() override { return &_info; }
    uint8_t     *buffer() const override { return _parent->buffer(); }

private:
    ITensor              *_parent;
    mutable SubTensorInfo _info;
};

}} // namespace arm_compute::sheaf
