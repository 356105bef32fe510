#pragma once

#include "utils/onnxruntime/Api.h"

#include <array>
#include <functional>

namespace sheaf_onnxruntime {

/// The tensors and the function for one call of a node. Later calls reuse it; calls at the same time each have one.
class Call
{
public:
    virtual ~Call() = default;

    /// Finds this call's inputs, and returns how many bytes they hold.
    virtual size_t bind_inputs(OrtKernelContext *context) = 0;
    virtual void   run(OrtKernelContext *context)         = 0;
};

using CallFactory = std::function<std::unique_ptr<Call>()>;

/// An ONNX operator, and the versions of its definition that we implement.
struct Operator
{
    const char *name;
    int         first_version;
    int         last_version;
    /// Reads a node's attributes, and throws if Sheaf cannot run it.
    CallFactory (*read_node)(const OrtKernelInfo *node);
};

extern const std::array<Operator, 6> operators;

} // namespace sheaf_onnxruntime
