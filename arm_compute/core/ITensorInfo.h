#pragma once

#include "arm_compute/core/Types.h"
#include "arm_compute/core/utils/DataTypeUtils.h"

#include <cstdint>
#include <memory>

namespace arm_compute { inline namespace sheaf {
namespace plan {
struct Output;
}

/// Describes a tensor apart from its memory: shape, type, and where each element lies.
class SHEAF_API ITensorInfo
{
public:
    virtual ~ITensorInfo() = default;

    /// A resizable copy with the same layout. Changing it changes no tensor, nor the parent of a sub-tensor.
    virtual std::unique_ptr<ITensorInfo> clone() const = 0;

    virtual const TensorShape      &tensor_shape() const      = 0;
    virtual DataType                data_type() const         = 0;
    virtual size_t                  num_channels() const      = 0;
    virtual const QuantizationInfo &quantization_info() const = 0;

    virtual const Strides &strides_in_bytes() const = 0;
    /// The distance from the start of the buffer to the element at (0, 0, ...).
    virtual size_t offset_first_element_in_bytes() const = 0;
    /// The bytes that the buffer must hold, or SIZE_MAX if that number overflows.
    virtual size_t      total_size() const = 0;
    virtual PaddingSize padding() const    = 0;

    /// False while the tensor has memory. A change that needs more bytes than it was given then throws.
    virtual bool is_resizable() const = 0;

    /// A new shape or element size replaces explicit strides with dense ones, and keeps the padding.
    virtual ITensorInfo &set_tensor_shape(const TensorShape &shape)                  = 0;
    virtual ITensorInfo &set_data_type(DataType type)                                = 0;
    virtual ITensorInfo &set_num_channels(size_t num_channels)                       = 0;
    virtual ITensorInfo &set_quantization_info(const QuantizationInfo &quantization) = 0;
    virtual ITensorInfo &set_is_resizable(bool is_resizable)                         = 0;

    /// Raises each side of the padding to at least the given size. Returns whether any side grew.
    /// Padding cannot grow while the tensor has memory or explicit strides: that throws.
    virtual bool extend_padding(const PaddingSize &padding) = 0;
    /// Makes the layout dense, without padding.
    virtual ITensorInfo &reset_padding() = 0;

    /// Rises whenever the shape, type, quantization, strides or offset may have changed, and never returns to a value
    /// that any info had earlier. It lets run() see in one comparison that its plan still holds.
    virtual uint64_t revision() const = 0;

    /// The info that this one is a view of, or null if it is not a sub-tensor's.
    virtual const ITensorInfo *parent() const { return nullptr; }
    /// The position of the first element in parent().
    virtual Coordinates origin() const { return {}; }

    /// Labels that ACL's clients attach. They are kept and copied, and no operator reads them.
    virtual DataLayout   data_layout() const { return _labels.layout; }
    virtual bool         are_values_constant() const { return _labels.are_values_constant; }
    virtual ITensorInfo &set_data_layout(const DataLayout &layout);
    virtual ITensorInfo &set_are_values_constant(bool are_constant);

    /// False: every extent of an info is known. PartialShape describes those that are not.
    virtual bool is_dynamic() const { return false; }

    size_t dimension(size_t index) const { return tensor_shape()[index]; }
    size_t num_dimensions() const { return tensor_shape().num_dimensions(); }
    size_t element_size() const { return data_size_from_type(data_type()) * num_channels(); }
    bool   has_padding() const { return !padding().empty(); }

    /// The distance from the start of the buffer to an element. The position is not checked.
    int64_t offset_element_in_bytes(const Coordinates &position) const;

protected:
    /// The value behind revision(). A copy takes a new one, so that assigning to an info counts as a change.
    class SHEAF_API Revision
    {
    public:
        Revision() noexcept { renew(); }
        Revision(const Revision & /*other*/) noexcept { renew(); }
        Revision &operator=(const Revision & /*other*/) noexcept
        {
            renew();
            return *this;
        }

        void     renew() noexcept;
        uint64_t value() const noexcept { return _value; }

    private:
        uint64_t _value = 0;
    };

    ITensorInfo()                               = default;
    ITensorInfo(const ITensorInfo &)            = default;
    ITensorInfo &operator=(const ITensorInfo &) = default;

    struct Labels
    {
        DataLayout layout              = DataLayout::NCHW;
        bool       are_values_constant = true;
    };
    Labels _labels;

private:
    friend struct plan::Output;

    uint64_t _filled_in_at = 0; ///< The revision at which a configure() filled this in.
};

}} // namespace arm_compute::sheaf
