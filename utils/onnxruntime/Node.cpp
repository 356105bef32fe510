#include "utils/onnxruntime/Node.h"

#include "utils/onnxruntime/RuntimeScheduler.h"

#include <algorithm>

namespace sheaf_onnxruntime {

Node::Node(const Operator &op, const OrtKernelInfo *info)
{
    const std::string node =
        "the " + std::string(op.name) + " node '" + ask_string(api->KernelInfo_GetNodeName, info) + "'";
    try
    {
        _make_call = op.read_node(info);
    }
    catch (const std::runtime_error &cause)
    {
        // The runtime names the node in an error of a run, but not in one of loading.
        throw_error(cause.what() + (", in " + node));
    }
    const std::string message = "Sheaf runs " + node;
    const auto       *logger  = ask<const OrtLogger *>(api->KernelInfo_GetLogger, info);
    check(api->Logger_LogMessage(logger, ORT_LOGGING_LEVEL_INFO, message.c_str(), __FILE__, __LINE__, "Node"));
}

void Node::compute(OrtKernelContext *context)
{
    // A call that throws is dropped, so the next never meets a half-configured one.
    std::unique_ptr<Call>        call  = take_call();
    const size_t                 bytes = call->bind_inputs(context);
    const RuntimeScheduler::Loan loan(context, threads(context, bytes));
    call->run(context);

    const std::lock_guard lock(_mutex);
    _idle_calls.push_back(std::move(call));
}

std::unique_ptr<Call> Node::take_call()
{
    const std::lock_guard lock(_mutex);
    if (_idle_calls.empty())
        return _make_call();
    std::unique_ptr<Call> call = std::move(_idle_calls.back());
    _idle_calls.pop_back();
    return call;
}

/// Counting takes time, so only a node's first few large calls do it. Most nodes only pick from shapes, and never do.
unsigned int Node::threads(OrtKernelContext *context, size_t bytes)
{
    constexpr size_t       large    = size_t{16} << 10;
    constexpr unsigned int attempts = 3;
    if (bytes >= large && _times_counted < attempts)
    {
        ++_times_counted;
        _threads = std::max(RuntimeScheduler::count_threads(context), _threads.load());
    }
    return _threads;
}

} // namespace sheaf_onnxruntime
