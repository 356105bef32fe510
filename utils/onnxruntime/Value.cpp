#include "utils/onnxruntime/Value.h"

namespace sheaf_onnxruntime {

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
    case ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING: throw_error("string tensors are not supported");
    default: throw_error("ONNX element type " + std::to_string(type) + " is not supported");
    }
}

bool Value::bind_input(OrtKernelContext *context, size_t index)
{
    const auto                            *value = ask<const OrtValue *>(api->KernelContext_GetInput, context, index);
    const Owned<OrtTensorTypeAndShapeInfo> description(
        ask<OrtTensorTypeAndShapeInfo *>(api->GetTensorTypeAndShape, value), api->ReleaseTensorTypeAndShapeInfo);
    const auto rank = ask<size_t>(api->GetDimensionsCount, description.get());
    if (rank > MAX_DIMS)
        throw_error("input " + std::to_string(index) + " has rank " + std::to_string(rank) + ", but the limit is 8");
    std::array<int64_t, MAX_DIMS> extents{};
    check(api->GetDimensions(description.get(), extents.data(), rank));

    TensorShape shape = TensorShape::scalar();
    for (size_t dimension = 0; dimension < rank; ++dimension)
        shape.set(dimension, static_cast<size_t>(extents[rank - 1 - dimension]));
    const bool changed = shape != _info.tensor_shape() || rank != _info.tensor_shape().rank();
    if (changed)
        _info.init(shape, 1,
                   data_type_of(ask<ONNXTensorElementDataType>(api->GetTensorElementType, description.get())));
    point_to(const_cast<OrtValue *>(value)); // This version of the interface has no getter for constant data.
    return changed;
}

void Value::bind_output(OrtKernelContext *context, size_t index)
{
    const size_t                  rank = _info.tensor_shape().rank();
    std::array<int64_t, MAX_DIMS> extents{};
    for (size_t axis = 0; axis < rank; ++axis)
        extents[axis] = static_cast<int64_t>(_info.dimension(rank - 1 - axis));
    point_to(ask<OrtValue *>(api->KernelContext_GetOutput, context, index, extents.data(), rank));
}

void Value::point_to(OrtValue *value)
{
    _data = static_cast<uint8_t *>(ask<void *>(api->GetTensorMutableData, value));
}

} // namespace sheaf_onnxruntime
