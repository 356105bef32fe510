#include "utils/onnxruntime/BuiltIn.h"

namespace sheaf_onnxruntime {
namespace {

Status status_from(OrtStatus *status)
{
    return status == nullptr ? Status() : Status(ErrorKind::Other, api->GetErrorMessage(own(status).get()));
}

std::vector<Owned<OrtOpAttr>> copy_attributes(const NodeInfo &node)
{
    std::vector<Owned<OrtOpAttr>> copies;
    const auto                    add = [&copies](const char *name, const void *data, size_t size, OrtOpAttrType type)
    { copies.emplace_back(ask<OrtOpAttr *>(api->CreateOpAttr, name, data, int(size), type), api->ReleaseOpAttr); };
    for (const Operator::Attribute &attribute : node.op.attributes)
    {
        const int64_t value = node.integer(attribute.name);
        add(attribute.name, &value, 1, ORT_OP_ATTR_INT);
    }
    if (const auto reduction = node.reduction())
        add("reduction", reduction->c_str(), reduction->size(), ORT_OP_ATTR_STRING);
    return copies;
}

} // namespace

BuiltIn::BuiltIn(const NodeInfo &node) : _kernel(nullptr, api->ReleaseOp)
{
    std::vector<const char *>              type_names;
    std::vector<ONNXTensorElementDataType> types;
    for (const auto &[name, input] : node.op.type_parameters)
    {
        type_names.push_back(name);
        types.push_back(node.input_type(input));
    }
    const std::vector<Owned<OrtOpAttr>> owned = copy_attributes(node);
    std::vector<const OrtOpAttr *>      attributes(owned.size());
    for (size_t index = 0; index < owned.size(); ++index)
        attributes[index] = owned[index].get();

    OrtOp *kernel = nullptr;
    _status = status_from(api->CreateOp(node.handle, node.op.name, node.op.domain, node.version, type_names.data(),
                                        types.data(), int(types.size()), attributes.data(), int(attributes.size()),
                                        int(node.input_count()), int(node.output_count()), &kernel));
    _kernel.reset(kernel);
}

Status BuiltIn::run(OrtKernelContext *context, const OrtValue *const *inputs, size_t input_count,
                    OrtValue *const *outputs, size_t output_count) const
{
    if (!_status)
        return _status;
    return status_from(api->InvokeOp(context, _kernel.get(), inputs, int(input_count), outputs, int(output_count)));
}

} // namespace sheaf_onnxruntime
