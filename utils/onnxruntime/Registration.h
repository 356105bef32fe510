/// \file
/// How a custom operator takes the place of one of the runtime's.
///
/// The runtime makes a schema from the first registration of each name, and that schema hides ONNX's, with its shape
/// inference, its defaults and its versions. So a name is usually first registered for an opset that no model has.
/// Nodes then keep ONNX's schema, and find the later registrations, one for each version that we implement. These
/// cannot declare inputs, whose types would become constraints that ONNX's schema does not have, so they take every
/// type.
///
/// That is wrong where the runtime has no F16 kernel. It then runs the node in F32 and removes the casts between such
/// nodes, but it rounds the input of a kernel that takes F16. So ArgMax and ArgMin do hide ONNX's schema, with one that
/// takes all types, and have kernels only for those that the runtime has. Its version is 0, which no kernel of the
/// runtime matches: one that did would throw, on a constraint that our schema does not have. The price is that
/// other providers and constant folding find no kernel for these nodes, and that a .ort file which has one cannot load.
/// The runtime names every type constraint of a custom kernel, such as Input0, and throws if that name is not in the
/// file's own table, which has only those of ONNX's schemas. No order or version of the registrations avoids this: a
/// kernel without constraints, placed first, would take F16 again.
#pragma once

#include "utils/onnxruntime/Operators.h"

namespace sheaf_onnxruntime {

class Registration : public OrtCustomOp
{
public:
    /// All that serve an operator, in the order in which the runtime must get them.
    static std::vector<Registration> of(const Operator &op);

private:
    Registration(const Operator &op, int since);
    Registration(const Operator &op, ONNXTensorElementDataType type, const char *provider);

    static const Registration &self(const OrtCustomOp *base) { return *static_cast<const Registration *>(base); }

    const Operator           &_operator;
    int                       _since;
    ONNXTensorElementDataType _type     = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    const char               *_provider = "CPUExecutionProvider";
};

} // namespace sheaf_onnxruntime
