#pragma once

#include "arm_compute/core/ITensorInfo.h"

#include <optional>

namespace arm_compute { inline namespace sheaf {

/// The description of a tensor that has its own buffer: dense, padded, or with explicit strides.
class SHEAF_API TensorInfo final : public ITensorInfo
{
public:
    /// An info that is not set yet. For an output, configure() fills it in.
    TensorInfo() = default;

    /// A dense tensor. The operators take `num_channels` 1.
    TensorInfo(const TensorShape &shape, size_t num_channels, DataType type, QuantizationInfo quantization = {});

    /// A copy of any info, with its strides and offset. No memory comes with it, so it is resizable.
    TensorInfo(const ITensorInfo &info);
    TensorInfo(const TensorInfo &info) : TensorInfo(static_cast<const ITensorInfo &>(info)) {}
    ~TensorInfo() override = default;

    /// Like a setter, this throws if the tensor has memory and `info` needs more.
    TensorInfo &operator=(const TensorInfo &info);

    /// Exchanges everything, the limits that memory sets included. It is for an allocator whose memory moves too.
    void swap(TensorInfo &other) noexcept;

    /// Describes a dense tensor without padding.
    void init(const TensorShape &shape, size_t num_channels, DataType type);

    /// Describes any layout. A stride of 0 repeats an input along that dimension.
    /// total_size() becomes `total_size_in_bytes`, or the end of the last element if that is larger.
    void init(const TensorShape &shape, size_t num_channels, DataType type, const Strides &strides_in_bytes,
              size_t offset_first_element_in_bytes = 0, size_t total_size_in_bytes = 0);

    std::unique_ptr<ITensorInfo> clone() const override;

    const TensorShape      &tensor_shape() const override { return _shape; }
    DataType                data_type() const override { return _type; }
    size_t                  num_channels() const override { return _num_channels; }
    const QuantizationInfo &quantization_info() const override { return _quantization; }
    const Strides          &strides_in_bytes() const override { return _layout.strides; }
    size_t                  offset_first_element_in_bytes() const override { return _layout.offset; }
    size_t                  total_size() const override { return _layout.size; }
    PaddingSize             padding() const override { return _layout.padding; }
    bool                    is_resizable() const override { return !_capacity; }
    uint64_t                revision() const override { return _revision.value(); }

    TensorInfo &set_tensor_shape(const TensorShape &shape) override;
    TensorInfo &set_data_type(DataType type) override;
    TensorInfo &set_num_channels(size_t num_channels) override;
    TensorInfo &set_quantization_info(const QuantizationInfo &quantization) override;
    TensorInfo &set_is_resizable(bool is_resizable) override;
    TensorInfo &reset_padding() override;
    bool        extend_padding(const PaddingSize &padding) override;

private:
    struct Layout
    {
        Strides     strides;
        size_t      offset = 0;
        size_t      size   = 0;
        PaddingSize padding;
    };

    static Layout dense(const TensorShape &shape, size_t num_channels, DataType type, const PaddingSize &padding);

    void set_element(size_t num_channels, DataType type);
    void set(const TensorShape &shape, size_t num_channels, DataType type, const Layout &layout);

    Revision              _revision;
    TensorShape           _shape;
    DataType              _type         = DataType::UNKNOWN;
    size_t                _num_channels = 0;
    Layout                _layout;
    QuantizationInfo      _quantization;
    std::optional<size_t> _capacity; ///< The bytes of memory that the tensor has.
};

}} // namespace arm_compute::sheaf
