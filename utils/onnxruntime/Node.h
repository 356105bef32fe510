#pragma once

#include "utils/onnxruntime/Operators.h"

#include <atomic>
#include <mutex>
#include <vector>

namespace sheaf_onnxruntime {

/// One node of a loaded model. The runtime may compute it from several threads at once.
class Node
{
public:
    Node(const Operator &op, const OrtKernelInfo *info);

    void compute(OrtKernelContext *context);

private:
    std::unique_ptr<Call> take_call();
    unsigned int          threads(OrtKernelContext *context, size_t bytes);

    CallFactory                        _make_call;
    std::mutex                         _mutex;
    std::vector<std::unique_ptr<Call>> _idle_calls;
    std::atomic<unsigned int>          _threads{1};
    std::atomic<unsigned int>          _times_counted{0};
};

} // namespace sheaf_onnxruntime
