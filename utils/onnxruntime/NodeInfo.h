#pragma once

#include "utils/onnxruntime/Operators.h"

#include <optional>

namespace sheaf_onnxruntime {

/// What a model says of one node. It is valid only while the node is being made.
struct NodeInfo
{
    const Operator      &op;
    int                  version; ///< Of the operator's definition.
    const OrtKernelInfo *handle;

    /// Such as "the Gather node 'embeddings'".
    std::string title() const;

    size_t input_count() const { return ask<size_t>(api->KernelInfo_GetInputCount, handle); }
    size_t output_count() const { return ask<size_t>(api->KernelInfo_GetOutputCount, handle); }

    /// UNDEFINED for an input that is left out.
    ONNXTensorElementDataType input_type(size_t index) const;
    ONNXTensorElementDataType output_type(size_t index) const;

    /// Null unless the input is a constant, which no run can override.
    const OrtValue *constant(size_t input) const;

    /// An attribute, or its default. It saturates, so that one far out of range stays out of range.
    int integer(const char *attribute) const;

    std::optional<std::string> reduction() const;
};

} // namespace sheaf_onnxruntime
