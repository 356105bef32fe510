#include "arm_compute/core/SubTensorInfo.h"

#include "arm_compute/core/TensorInfo.h"
#include "src/core/Geometry.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {
namespace {

void check_inside(const ITensorInfo *parent, const TensorShape &shape, const Coordinates &origin)
{
    if (parent == nullptr || !parent->tensor_shape().is_set())
        throw_error("SubTensor: the parent is null or has no shape");
    if (const std::string misfit = misfit_in(*parent, shape, origin); !misfit.empty())
        throw_error("SubTensor: " + misfit);
}

} // namespace

SubTensorInfo::SubTensorInfo(ITensorInfo *parent, const TensorShape &shape, const Coordinates &origin)
    : _parent(parent), _shape(shape), _origin(origin)
{
    check_inside(parent, shape, origin);
}

std::unique_ptr<ITensorInfo> SubTensorInfo::clone() const
{
    return std::make_unique<TensorInfo>(*this);
}

uint64_t SubTensorInfo::revision() const
{
    // Revisions come from one rising counter, so a change to either makes it the larger.
    return std::max(_revision.value(), _parent->revision());
}

size_t SubTensorInfo::offset_first_element_in_bytes() const
{
    check_inside(_parent, _shape, _origin);
    return static_cast<size_t>(_parent->offset_element_in_bytes(_origin));
}

SubTensorInfo &SubTensorInfo::set_tensor_shape(const TensorShape &shape)
{
    check_inside(_parent, shape, _origin);
    _shape = shape;
    _revision.renew();
    return *this;
}

SubTensorInfo &SubTensorInfo::set_data_type(DataType type)
{
    _parent->set_data_type(type);
    return *this;
}

SubTensorInfo &SubTensorInfo::set_num_channels(size_t num_channels)
{
    _parent->set_num_channels(num_channels);
    return *this;
}

SubTensorInfo &SubTensorInfo::set_quantization_info(const QuantizationInfo &quantization)
{
    _parent->set_quantization_info(quantization);
    return *this;
}

SubTensorInfo &SubTensorInfo::reset_padding()
{
    _parent->reset_padding();
    return *this;
}

SubTensorInfo &SubTensorInfo::set_is_resizable(bool is_resizable)
{
    _parent->set_is_resizable(is_resizable);
    return *this;
}

SubTensorInfo &SubTensorInfo::set_data_layout(const DataLayout &layout)
{
    _parent->set_data_layout(layout);
    return *this;
}

SubTensorInfo &SubTensorInfo::set_are_values_constant(bool are_constant)
{
    _parent->set_are_values_constant(are_constant);
    return *this;
}

}} // namespace arm_compute::sheaf
