#include "arm_compute/core/TensorInfo.h"

#include "src/core/Saturating.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {
namespace {

size_t end_of_last_element(const TensorShape &shape, size_t element_size, const Strides &strides, size_t offset)
{
    if (shape.total_size() == 0)
        return 0;
    size_t end = saturating_add(offset, element_size);
    for (size_t dimension = 0; dimension < shape.rank(); ++dimension)
        end = saturating_add(end, saturating_multiply(shape[dimension] - 1, strides[dimension]));
    return end;
}

} // namespace

TensorInfo::TensorInfo(const TensorShape &shape, size_t num_channels, DataType type, QuantizationInfo quantization)
    : _quantization(std::move(quantization))
{
    init(shape, num_channels, type);
}

TensorInfo::TensorInfo(const ITensorInfo &info)
    : _shape(info.tensor_shape()), _type(info.data_type()), _num_channels(info.num_channels()),
      _layout{info.strides_in_bytes(), info.offset_first_element_in_bytes(), info.total_size(), info.padding()},
      _quantization(info.quantization_info()), _is_resizable(info.is_resizable())
{}

void TensorInfo::init(const TensorShape &shape, size_t num_channels, DataType type)
{
    set_dense(shape, num_channels, type, PaddingSize());
}

void TensorInfo::init(const TensorShape &shape, size_t num_channels, DataType type, const Strides &strides_in_bytes,
                      size_t offset_first_element_in_bytes, size_t total_size_in_bytes)
{
    const size_t element = saturating_multiply(data_size_from_type(type), num_channels);
    const size_t end     = end_of_last_element(shape, element, strides_in_bytes, offset_first_element_in_bytes);
    set(shape, num_channels, type,
        {strides_in_bytes, offset_first_element_in_bytes, std::max(end, total_size_in_bytes), {}});
}

std::unique_ptr<ITensorInfo> TensorInfo::clone() const
{
    return std::make_unique<TensorInfo>(*this);
}

TensorInfo &TensorInfo::set_tensor_shape(const TensorShape &shape)
{
    set_dense(shape, _num_channels, _type, _layout.padding);
    return *this;
}

TensorInfo &TensorInfo::set_data_type(DataType type)
{
    // An info that is built setter by setter need not name its one channel.
    set_dense(_shape, std::max<size_t>(_num_channels, 1), type, _layout.padding);
    return *this;
}

TensorInfo &TensorInfo::set_num_channels(size_t num_channels)
{
    set_dense(_shape, num_channels, _type, _layout.padding);
    return *this;
}

TensorInfo &TensorInfo::set_quantization_info(const QuantizationInfo &quantization)
{
    _quantization = quantization;
    _revision.renew();
    return *this;
}

TensorInfo &TensorInfo::set_is_resizable(bool is_resizable)
{
    _is_resizable = is_resizable;
    return *this;
}

bool TensorInfo::extend_padding(const PaddingSize &padding)
{
    const PaddingSize &old = _layout.padding;
    const PaddingSize  wider(std::max(old.top, padding.top), std::max(old.right, padding.right),
                             std::max(old.bottom, padding.bottom), std::max(old.left, padding.left));
    if (wider == old)
        return false;
    if (!_is_resizable)
        throw_error("TensorInfo: padding cannot grow while the tensor has memory");
    set_dense(_shape, _num_channels, _type, wider);
    return true;
}

void TensorInfo::set_dense(const TensorShape &shape, size_t num_channels, DataType type, const PaddingSize &padding)
{
    const std::array<size_t, 2> before{padding.left, padding.top};
    const std::array<size_t, 2> after{padding.right, padding.bottom};

    Layout layout;
    layout.padding = padding;
    size_t stride  = shape.is_set() ? saturating_multiply(data_size_from_type(type), num_channels) : 0;
    for (size_t dimension = 0; dimension < std::max(shape.rank(), before.size()); ++dimension)
    {
        if (dimension < shape.rank())
            layout.strides.set(dimension, stride);
        size_t extent = shape[dimension];
        if (dimension < before.size())
        {
            layout.offset = saturating_add(layout.offset, saturating_multiply(before[dimension], stride));
            extent        = saturating_add(extent, before[dimension] + after[dimension]);
        }
        stride = saturating_multiply(stride, extent);
    }
    layout.size = stride;
    set(shape, num_channels, type, layout);
}

void TensorInfo::set(const TensorShape &shape, size_t num_channels, DataType type, const Layout &layout)
{
    if (!_is_resizable && layout.size > _layout.size)
        throw_error("TensorInfo: the change needs " + std::to_string(layout.size) +
                    " bytes, but the tensor already has memory for " + std::to_string(_layout.size));
    _shape        = shape;
    _num_channels = num_channels;
    _type         = type;
    _layout       = layout;
    _revision.renew();
}

}} // namespace arm_compute::sheaf
