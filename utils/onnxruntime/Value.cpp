#include "utils/onnxruntime/Value.h"

namespace sheaf_onnxruntime {
namespace {

/// The only way before release 1.24, and it allocates.
[[gnu::noinline]] void copy_extents(Shape &shape, const OrtValue *tensor)
{
    const Owned<OrtTensorTypeAndShapeInfo> description(
        ask<OrtTensorTypeAndShapeInfo *>(api->GetTensorTypeAndShape, tensor), api->ReleaseTensorTypeAndShapeInfo);
    const auto           rank = ask<size_t>(api->GetDimensionsCount, description.get());
    int64_t              few[MAX_DIMS];
    std::vector<int64_t> many(rank > MAX_DIMS ? rank : 0);
    int64_t *const       extents = many.empty() ? few : many.data();
    check(api->GetDimensions(description.get(), extents, rank));
    shape.append(extents, extents + rank);
}

} // namespace

DataType data_type_of(ONNXTensorElementDataType type)
{
    switch (type)
    {
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL:
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8: return DataType::U8;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT16: return DataType::U16;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT32: return DataType::U32;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT64: return DataType::U64;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8: return DataType::S8;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT16: return DataType::S16;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32: return DataType::S32;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64: return DataType::S64;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_BFLOAT16: return DataType::BFLOAT16;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16: return DataType::F16;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT: return DataType::F32;
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE: return DataType::F64;
    default: return DataType::UNKNOWN;
    }
}

[[gnu::hot]] void Value::bind_input(const OrtValue *input)
{
    handle = const_cast<OrtValue *>(input); // Older interfaces have no getter for constant data.
    if (handle == nullptr)
        return;
#if ORT_API_VERSION >= 24
    if (api_version >= 24)
    {
        ONNXTensorElementDataType unused{};
        const int64_t            *extents = nullptr;
        const auto rank = ask<size_t>(api->GetTensorElementTypeAndShapeDataReference, handle, &unused, &extents);
        return shape.borrow(extents, rank);
    }
#endif
    copy_extents(shape, handle);
}

[[gnu::hot]] void Value::bind_output(OrtKernelContext *context, size_t index, const Shape &wanted)
{
    shape.borrow(wanted.begin(), wanted.rank());
    handle = ask<OrtValue *>(api->KernelContext_GetOutput, context, index, shape.begin(), shape.rank());
}

op::TensorView Value::view() const
{
    op::TensorView result{data(), type, static_cast<int>(shape.rank())};
    uint64_t       stride = data_size_from_type(type);
    for (size_t axis = shape.rank(); axis-- > 0;)
    {
        result.shape[axis]   = shape[axis];
        result.strides[axis] = static_cast<int64_t>(stride);
        stride *= static_cast<uint64_t>(shape[axis]);
    }
    return result;
}

} // namespace sheaf_onnxruntime
