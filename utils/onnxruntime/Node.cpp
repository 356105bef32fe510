#include "utils/onnxruntime/Node.h"

namespace sheaf_onnxruntime {

Node::Node(const NodeInfo &info)
    : _input_count(info.input_count()), _output_count(info.output_count()), _operator(info.op.name),
      _title(info.title()), _logger(ask<const OrtLogger *>(api->KernelInfo_GetLogger, info.handle)), _built_in(info)
{
    if (_input_count > Call::most_inputs || _output_count > Call::most_outputs)
        refuse("this runtime's definition has more operands than Sheaf knows, so leave it out of sheaf.ops");
    for (size_t index = 0; index < _input_count; ++index)
        _input_types[index] = data_type_of(info.input_type(index));
    for (size_t index = 0; index < _output_count; ++index)
        _output_types[index] = data_type_of(info.output_type(index));
    log(ORT_LOGGING_LEVEL_INFO, "Sheaf runs " + _title);
}

[[gnu::hot]] void Node::compute(OrtKernelContext *context)
{
    Call call(_threads, context);
    for (size_t index = 0; index < _input_count; ++index)
    {
        call.inputs[index].type = _input_types[index];
        call.inputs[index].bind_input(ask<const OrtValue *>(api->KernelContext_GetInput, context, index));
    }
    const Shape shape = output_shape(call);
    for (size_t index = 0; index < _output_count; ++index)
    {
        call.outputs[index].type = _output_types[index];
        call.outputs[index].bind_output(context, index, shape);
    }
    const Status status = _output_types[0] == DataType::UNKNOWN ? decline("no such type") : run(call);
    if (!status)
        hand_over(call, status);
}

void Node::hand_over(const Call &call, const Status &reason)
{
    const OrtValue *inputs[Call::most_inputs];
    OrtValue       *outputs[Call::most_outputs];
    for (size_t index = 0; index < Call::most_inputs; ++index)
        inputs[index] = call.inputs[index].handle;
    for (size_t index = 0; index < Call::most_outputs; ++index)
        outputs[index] = call.outputs[index].handle;

    if (const Status status = _built_in.run(call.kernel, inputs, _input_count, outputs, _output_count); !status)
        throw_error(reason.error_description() + ". The runtime's own kernel fails too: " + status.error_description());
    if (!_has_handed_over.load(std::memory_order_relaxed) && !_has_handed_over.exchange(true))
        log(ORT_LOGGING_LEVEL_INFO, "Sheaf hands " + _title + " to the runtime: " + reason.error_description());
}

void Node::refuse_axis(int axis, const Shape &shape) const
{
    refuse("the axis is " + std::to_string(axis) + ", but the data has rank " + std::to_string(shape.rank()));
}

void Node::refuse(const std::string &cause) const
{
    throw_error(_operator + (": " + cause));
}

void Node::log(OrtLoggingLevel level, const std::string &message) const
{
    check(api->Logger_LogMessage(_logger, level, message.c_str(), __FILE__, __LINE__, "Node"));
}

} // namespace sheaf_onnxruntime
