#pragma once

#include "arm_compute/core/TensorView.h"
#include "utils/onnxruntime/Api.h"
#include "utils/onnxruntime/Shape.h"

namespace sheaf_onnxruntime {

/// UNKNOWN for a type that Sheaf cannot hold, such as strings. Booleans become U8.
DataType data_type_of(ONNXTensorElementDataType type);

/// The shape that the runtime describes, in which an extent that it does not know yet is -1.
void append_extents(Shape &shape, const OrtTensorTypeAndShapeInfo *description);

/// One input or output of one call. The runtime owns its memory.
struct Value
{
    OrtValue *handle = nullptr; ///< Null for an input that is left out.
    DataType  type   = DataType::UNKNOWN;
    Shape     shape;

    void bind_input(OrtKernelContext *context, size_t index);
    void bind_output(OrtKernelContext *context, size_t index, const Shape &wanted);

    void *data() const { return ask<void *>(api->GetTensorMutableData, handle); }

    /// Needs a known type, and a rank up to MAX_DIMS.
    op::TensorView view() const;
};

} // namespace sheaf_onnxruntime
