#pragma once

#include "utils/onnxruntime/NodeInfo.h"

namespace sheaf_onnxruntime {

/// The runtime's own kernel for a node: the one that would have run without this library.
class BuiltIn
{
public:
    explicit BuiltIn(const NodeInfo &node);

    /// Why the runtime could not make it, if so.
    const Status &status() const { return _status; }

    /// The outputs must have their final shapes. The runtime does not check that.
    Status run(OrtKernelContext *context, const OrtValue *const *inputs, size_t input_count, OrtValue *const *outputs,
               size_t output_count) const;

private:
    Owned<OrtOp> _kernel;
    Status       _status;
};

} // namespace sheaf_onnxruntime
