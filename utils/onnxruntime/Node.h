#pragma once

#include "utils/onnxruntime/BuiltIn.h"
#include "utils/onnxruntime/Scratch.h"
#include "utils/onnxruntime/Threads.h"
#include "utils/onnxruntime/Value.h"

#include <array>

namespace sheaf_onnxruntime {

/// One call of a node, on its caller's stack.
struct Call
{
    static constexpr size_t most_inputs = 4, most_outputs = 2;

    Call(Threads &node_threads, OrtKernelContext *context) : kernel(context), threads(node_threads, context) {}

    Scratch scratch(size_t bytes) const { return {kernel, outputs[0].handle, bytes}; }

    /// Runs an operator on the session's threads, with the workspace that it asks for.
    template <typename Op, typename... Views>
    Status run(const Op &op, const Views &...views)
    {
        op::Context context = threads.context();
        if (Status status = op.workspace_bytes(views..., context.workers, context.workspace_bytes); !status)
            return status;
        const Scratch workspace = scratch(context.workspace_bytes);
        context.workspace       = workspace.data();
        return op.run(views..., context);
    }

    OrtKernelContext               *kernel;
    Threads::Loan                   threads;
    std::array<Value, most_inputs>  inputs;
    std::array<Value, most_outputs> outputs;
};

/// One node of a loaded model. The runtime may compute it from several threads at once.
/// Whatever Sheaf declines or refuses goes to the runtime's own kernel, so a call fails only if it fails there too.
class Node
{
public:
    explicit Node(const NodeInfo &info);
    virtual ~Node() = default;

    void compute(OrtKernelContext *context);

protected:
    /// Of every output, whoever computes it. It throws only for inputs that the runtime would refuse too.
    virtual Shape output_shape(const Call &call) const = 0;

    /// A failure must leave the inputs as they were.
    virtual Status run(Call &call) const = 0;

    static Status decline(const char *reason) { return {ErrorKind::Unsupported, reason}; }

    /// Counts an axis from the outermost. Throws if it is out of range.
    size_t resolve_axis(int axis, const Shape &shape) const
    {
        const auto rank = static_cast<int64_t>(shape.rank());
        if (axis < -rank || axis >= rank)
            refuse_axis(axis, shape);
        return static_cast<size_t>(axis < 0 ? axis + rank : axis);
    }

    [[noreturn]] void refuse(const std::string &cause) const;
    void              log(OrtLoggingLevel level, const std::string &message) const;

    const BuiltIn &built_in() const { return _built_in; }

private:
    [[noreturn]] void refuse_axis(int axis, const Shape &shape) const;
    void              hand_over(const Call &call, const Status &reason);

    // Every call reads these, with caches that the nodes before it have flushed. So they lie together, as does the
    // code that is marked hot.
    Threads                                  _threads;
    size_t                                   _input_count, _output_count;
    std::array<DataType, Call::most_inputs>  _input_types{};
    std::array<DataType, Call::most_outputs> _output_types{};

    const char       *_operator;
    std::string       _title;
    const OrtLogger  *_logger;
    BuiltIn           _built_in;
    std::atomic<bool> _has_handed_over{false};
};

} // namespace sheaf_onnxruntime
