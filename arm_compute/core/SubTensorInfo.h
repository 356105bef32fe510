#pragma once

#include "arm_compute/core/ITensorInfo.h"

namespace arm_compute { inline namespace sheaf {

/// The description of a box inside another tensor. All but the shape and the offset is the parent's, and follows it.
class SHEAF_API SubTensorInfo final : public ITensorInfo
{
public:
    /// Throws unless the box lies inside `parent`, which must outlive this object.
    SubTensorInfo(ITensorInfo *parent, const TensorShape &shape, const Coordinates &origin);

    std::unique_ptr<ITensorInfo> clone() const override;

    const TensorShape      &tensor_shape() const override { return _shape; }
    DataType                data_type() const override { return _parent->data_type(); }
    size_t                  num_channels() const override { return _parent->num_channels(); }
    const QuantizationInfo &quantization_info() const override { return _parent->quantization_info(); }
    const Strides          &strides_in_bytes() const override { return _parent->strides_in_bytes(); }
    size_t                  total_size() const override { return _parent->total_size(); }
    PaddingSize             padding() const override { return _parent->padding(); }
    bool                    is_resizable() const override { return _parent->is_resizable(); }
    DataLayout              data_layout() const override { return _parent->data_layout(); }
    bool                    are_values_constant() const override { return _parent->are_values_constant(); }
    const ITensorInfo      *parent() const override { return _parent; }
    Coordinates             origin() const override { return _origin; }
    uint64_t                revision() const override;

    /// Throws if the parent has shrunk, and no longer holds the box.
    size_t offset_first_element_in_bytes() const override;

    SubTensorInfo &set_tensor_shape(const TensorShape &shape) override;
    SubTensorInfo &set_data_type(DataType type) override;
    SubTensorInfo &set_num_channels(size_t num_channels) override;
    SubTensorInfo &set_quantization_info(const QuantizationInfo &quantization) override;
    SubTensorInfo &set_is_resizable(bool is_resizable) override;
    SubTensorInfo &set_data_layout(const DataLayout &layout) override;
    SubTensorInfo &set_are_values_constant(bool are_constant) override;
    SubTensorInfo &reset_padding() override;
    bool           extend_padding(const PaddingSize &padding) override { return _parent->extend_padding(padding); }

private:
    Revision     _revision;
    ITensorInfo *_parent;
    TensorShape  _shape;
    Coordinates  _origin;
};

}} // namespace arm_compute::sheaf
