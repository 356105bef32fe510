#pragma once

#include "arm_compute/core/TensorView.h"
#include "utils/onnxruntime/Api.h"
#include "utils/onnxruntime/Shape.h"

namespace sheaf_onnxruntime {

/// UNKNOWN for a type that Sheaf cannot hold, such as strings. Booleans become U8.
DataType data_type_of(ONNXTensorElementDataType type);

/// One input or output of one call. The runtime owns its memory.
struct Value
{
    OrtValue *handle = nullptr; ///< Null for an input that is left out.
    DataType  type   = DataType::UNKNOWN;
    Shape     shape;

    void bind_input(const OrtValue *input);

    /// `wanted` must outlive this.
    void bind_output(OrtKernelContext *context, size_t index, const Shape &wanted);

    void *data() const { return ask<void *>(api->GetTensorMutableData, handle); }

    /// Needs a known type, and a rank up to MAX_DIMS.
    op::TensorView view() const;
};

/// The elements of a tensor of S32 or S64.
class Indices
{
public:
    explicit Indices(const Value &tensor) : _data(tensor.data()), _are_wide(tensor.type == DataType::S64) {}

    int64_t operator[](int64_t at) const
    {
        return _are_wide ? static_cast<const int64_t *>(_data)[at] : static_cast<const int32_t *>(_data)[at];
    }

private:
    const void *_data;
    bool        _are_wide;
};

} // namespace sheaf_onnxruntime
