#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/TensorInfo.h"
#include "utils/onnxruntime/Api.h"

namespace sheaf_onnxruntime {

/// Throws for a type that Sheaf cannot hold. Booleans become U8.
DataType data_type_of(ONNXTensorElementDataType type);

/// A view of one input or output of a node. Its memory is the runtime's, and differs from call to call.
class Value final : public ITensor
{
public:
    using ITensor::info;
    ITensorInfo *info() const override { return &_info; }
    uint8_t     *buffer() const override { return _data; }

    /// Returns whether the shape differs from that of the previous call.
    bool bind_input(OrtKernelContext *context, size_t index);

    /// Forgets the shape and type, so that configure() fills them in.
    void reset() { _info = TensorInfo(); }

    /// Has the runtime provide an output of this tensor's shape.
    void bind_output(OrtKernelContext *context, size_t index);

private:
    void point_to(OrtValue *value);

    mutable TensorInfo _info;
    uint8_t           *_data = nullptr;
};

} // namespace sheaf_onnxruntime
