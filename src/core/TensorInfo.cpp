#include "arm_compute/core/TensorInfo.h"

#include "src/core/Geometry.h"
#include "src/core/Saturating.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {
namespace {

[[noreturn, gnu::noinline]] void refuse_growth(size_t size, size_t capacity)
{
    throw_error("TensorInfo: the change needs " + std::to_string(size) +
                " bytes, but the tensor already has memory for " + std::to_string(capacity));
}

} // namespace

TensorInfo::TensorInfo(const TensorShape &shape, size_t num_channels, DataType type, QuantizationInfo quantization)
    : _shape(shape), _type(type), _num_channels(num_channels), _layout(dense(shape, num_channels, type, {})),
      _quantization(std::move(quantization))
{}

TensorInfo::TensorInfo(const ITensorInfo &info)
    : _shape(info.tensor_shape()), _type(info.data_type()), _num_channels(info.num_channels()),
      _layout{info.strides_in_bytes(), info.offset_first_element_in_bytes(), info.total_size(), info.padding()},
      _quantization(info.quantization_info())
{
    _labels = {info.data_layout(), info.are_values_constant()};
}

TensorInfo &TensorInfo::operator=(const TensorInfo &info)
{
    if (this != &info)
    {
        set(info._shape, info._num_channels, info._type, info._layout);
        _labels = info._labels;
        if (!_quantization.empty() || !info._quantization.empty())
            _quantization = info._quantization;
    }
    return *this;
}

void TensorInfo::swap(TensorInfo &other) noexcept
{
    std::swap(_labels, other._labels);
    std::swap(_shape, other._shape);
    std::swap(_type, other._type);
    std::swap(_num_channels, other._num_channels);
    std::swap(_layout, other._layout);
    std::swap(_quantization, other._quantization);
    std::swap(_capacity, other._capacity);
    _revision.renew();
    other._revision.renew();
}

void TensorInfo::init(const TensorShape &shape, size_t num_channels, DataType type)
{
    set(shape, num_channels, type, dense(shape, num_channels, type, PaddingSize()));
}

void TensorInfo::init(const TensorShape &shape, size_t num_channels, DataType type, const Strides &strides_in_bytes,
                      size_t offset_first_element_in_bytes, size_t total_size_in_bytes)
{
    const size_t element = saturating_multiply(data_size_from_type(type), num_channels);
    const size_t span    = span_of(shape, element, strides_in_bytes);
    const size_t end     = shape.total_size() == 0 ? 0 : saturating_add(offset_first_element_in_bytes, span);
    set(shape, num_channels, type,
        {strides_in_bytes, offset_first_element_in_bytes, std::max(end, total_size_in_bytes), {}});
}

std::unique_ptr<ITensorInfo> TensorInfo::clone() const
{
    return std::make_unique<TensorInfo>(*this);
}

TensorInfo &TensorInfo::set_tensor_shape(const TensorShape &shape)
{
    const bool is_same = have_same_extents(shape, _shape) && shape.rank() == _shape.rank();
    set(shape, _num_channels, _type, is_same ? _layout : dense(shape, _num_channels, _type, _layout.padding));
    return *this;
}

TensorInfo &TensorInfo::set_data_type(DataType type)
{
    // An info that is built setter by setter need not name its one channel.
    set_element(std::max<size_t>(_num_channels, 1), type);
    return *this;
}

TensorInfo &TensorInfo::set_num_channels(size_t num_channels)
{
    set_element(num_channels, _type);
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
    _capacity = is_resizable ? std::nullopt : std::optional(_layout.size);
    return *this;
}

TensorInfo &TensorInfo::reset_padding()
{
    init(_shape, _num_channels, _type);
    return *this;
}

bool TensorInfo::extend_padding(const PaddingSize &padding)
{
    const PaddingSize &old = _layout.padding;
    const PaddingSize  wider(std::max(old.top, padding.top), std::max(old.right, padding.right),
                             std::max(old.bottom, padding.bottom), std::max(old.left, padding.left));
    if (wider == old)
        return false;
    if (_capacity)
        throw_error("TensorInfo: padding cannot grow while the tensor has memory");
    const Layout implied    = dense(_shape, _num_channels, _type, old);
    bool         is_implied = implied.offset == _layout.offset;
    for (size_t dimension = 0; dimension < _shape.rank(); ++dimension)
        is_implied = is_implied && (_shape[dimension] <= 1 || implied.strides[dimension] == _layout.strides[dimension]);
    if (!is_implied)
        throw_error("TensorInfo: padding cannot be added to explicit strides");
    set(_shape, _num_channels, _type, dense(_shape, _num_channels, _type, wider));
    return true;
}

TensorInfo::Layout TensorInfo::dense(const TensorShape &shape, size_t num_channels, DataType type,
                                     const PaddingSize &padding)
{
    const size_t element = shape.is_set() ? saturating_multiply(data_size_from_type(type), num_channels) : 0;
    const size_t row   = saturating_multiply(element, saturating_add(shape.x(), size_t{padding.left} + padding.right));
    const size_t plane = saturating_multiply(row, saturating_add(shape.y(), size_t{padding.top} + padding.bottom));
    const size_t offset =
        saturating_add(saturating_multiply(padding.left, element), saturating_multiply(padding.top, row));

    Layout layout{Strides(shape.rank() > 0 ? element : 0, shape.rank() > 1 ? row : 0), offset, plane, padding};
    for (size_t dimension = 2; dimension < shape.rank(); ++dimension)
    {
        layout.strides[dimension] = layout.size;
        layout.size               = saturating_multiply(layout.size, shape[dimension]);
    }
    layout.strides.set_num_dimensions(shape.rank());
    return layout;
}

void TensorInfo::set_element(size_t num_channels, DataType type)
{
    const bool has_same_size = saturating_multiply(data_size_from_type(type), num_channels) == element_size();
    set(_shape, num_channels, type, has_same_size ? _layout : dense(_shape, num_channels, type, _layout.padding));
}

void TensorInfo::set(const TensorShape &shape, size_t num_channels, DataType type, const Layout &layout)
{
    if (_capacity && layout.size > *_capacity)
        refuse_growth(layout.size, *_capacity);
    _shape        = shape;
    _num_channels = num_channels;
    _type         = type;
    _layout       = layout;
    _revision.renew();
}

}} // namespace arm_compute::sheaf
