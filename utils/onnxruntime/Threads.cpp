#include "utils/onnxruntime/Threads.h"

namespace sheaf_onnxruntime {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

bool is_trial(uint64_t call)
{
    return (call & (call - 1)) == 0;
}

/// Runs tasks, and keeps the most that ran at once.
struct Census
{
    static void run(void *erased, size_t number)
    {
        Census            &self = *static_cast<Census *>(erased);
        const unsigned int now  = self.running.fetch_add(1, relaxed) + 1;
        for (unsigned int most = self.most.load(relaxed); most < now;)
            self.most.compare_exchange_weak(most, now, relaxed);
        self.task(self.state, number);
        self.running.fetch_sub(1, relaxed);
    }

    op::Context::Task          task;
    void                      *state;
    std::atomic<unsigned int> &most;
    std::atomic<unsigned int>  running{0};
};

} // namespace

[[gnu::hot]] Threads::Loan::Loan(Threads &threads, OrtKernelContext *kernel)
    : _threads(threads), _kernel(kernel), _number(threads._calls.load(relaxed)),
      _workers(threads._most_at_once.load(relaxed))
{
    // A trial is over only once a call was large enough to use threads.
    if (is_trial(_number))
        _workers *= 2;
    else
        threads._calls.store(_number + 1, relaxed);
}

void Threads::Loan::parallel_for(void *host, size_t tasks, op::Context::Task task, void *state)
{
    const Loan &self = *static_cast<Loan *>(host);
    Census      census{task, state, self._threads._most_at_once};
    if (is_trial(self._number))
    {
        self._threads._calls.store(self._number + 1, relaxed);
        task  = Census::run;
        state = &census;
    }
    check(api->KernelContext_ParallelFor(self._kernel, task, tasks, /*num_batch=*/0, state));
}

} // namespace sheaf_onnxruntime
