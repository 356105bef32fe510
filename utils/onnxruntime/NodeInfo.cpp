#include "utils/onnxruntime/NodeInfo.h"

#include <algorithm>
#include <climits>

namespace sheaf_onnxruntime {
namespace {

ONNXTensorElementDataType element_type(OrtTypeInfo *info)
{
    const Owned<OrtTypeInfo> owned(info, api->ReleaseTypeInfo);
    const auto              *tensor = ask<const OrtTensorTypeAndShapeInfo *>(api->CastTypeInfoToTensorInfo, info);
    return ask<ONNXTensorElementDataType>(api->GetTensorElementType, tensor);
}

} // namespace

std::string NodeInfo::title() const
{
    return "the " + std::string(op.name) + " node '" + ask_string(api->KernelInfo_GetNodeName, handle) + "'";
}

ONNXTensorElementDataType NodeInfo::input_type(size_t index) const
{
    if (ask_string(api->KernelInfo_GetInputName, handle, index).empty())
        return ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    return element_type(ask<OrtTypeInfo *>(api->KernelInfo_GetInputTypeInfo, handle, index));
}

ONNXTensorElementDataType NodeInfo::output_type(size_t index) const
{
    return element_type(ask<OrtTypeInfo *>(api->KernelInfo_GetOutputTypeInfo, handle, index));
}

const OrtValue *NodeInfo::constant(size_t input) const
{
    int               is_constant = 0;
    const auto *const value =
        ask<const OrtValue *>(api->KernelInfoGetConstantInput_tensor, handle, input, &is_constant);
    return is_constant != 0 ? value : nullptr;
}

int NodeInfo::integer(const char *attribute) const
{
    int64_t value = 0;
    if (own(api->KernelInfoGetAttribute_int64(handle, attribute, &value)))
        value = op.default_of(attribute);
    return static_cast<int>(std::clamp<int64_t>(value, INT_MIN, INT_MAX));
}

std::optional<std::string> NodeInfo::reduction() const
{
    size_t size = 0;
    if (own(api->KernelInfoGetAttribute_string(handle, "reduction", nullptr, &size)))
        return std::nullopt;
    return ask_string(api->KernelInfoGetAttribute_string, handle, "reduction");
}

} // namespace sheaf_onnxruntime
