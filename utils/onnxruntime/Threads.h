#pragma once

#include "arm_compute/core/Context.h"
#include "utils/onnxruntime/Api.h"

#include <algorithm>
#include <atomic>

namespace sheaf_onnxruntime {

/// What a node has learnt of its session's intra-op threads, whose number the runtime does not tell.
///
/// Too few workers waste threads, and too many waste work: each part of a scatter may read all the indices. So a call
/// is cut for the most tasks that were ever seen running at once. Large calls number 0, 1, 2, 4, 8 and so on are
/// trials, which are cut for twice as many, and count. A busy pool costs speed only until the next trial.
class Threads
{
public:
    /// The threads of one call.
    class Loan
    {
    public:
        Loan(Threads &threads, OrtKernelContext *kernel);

        /// It has no workspace.
        op::Context context() { return {parallel_for, this, _workers}; }

        /// Calls `body(begin, end)` on ranges that cover `steps`, each of which costs as much as copying `cost` bytes.
        template <typename Body>
        void share(int64_t steps, int64_t cost, const Body &body)
        {
            constexpr int64_t worth_a_task = 100 << 10;
            const int64_t     tasks        = std::min({steps, steps * cost / worth_a_task, int64_t{_workers}});
            if (tasks <= 1)
                return body(0, steps);
            auto task = [&](size_t number)
            { body(steps * int64_t(number) / tasks, steps * int64_t(number + 1) / tasks); };
            parallel_for(
                this, size_t(tasks),
                [](void *erased, size_t number) { (*static_cast<decltype(task) *>(erased))(number); }, &task);
        }

    private:
        static void parallel_for(void *host, size_t tasks, op::Context::Task task, void *state);

        Threads          &_threads;
        OrtKernelContext *_kernel;
        uint64_t          _number;
        unsigned int      _workers;
    };

private:
    // Calls at the same time may lose each other's updates, which only moves a trial.
    std::atomic<unsigned int> _most_at_once{1};
    std::atomic<uint64_t>     _calls{0};
};

} // namespace sheaf_onnxruntime
