#include "utils/onnxruntime/RuntimeScheduler.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

namespace sheaf_onnxruntime {
namespace {

thread_local OrtKernelContext *lent_context = nullptr;
thread_local unsigned int      lent_threads = 1;

template <typename Task>
void parallel_for(OrtKernelContext *context, size_t count, Task task)
{
    const auto call = [](void *erased, size_t index) { (*static_cast<Task *>(erased))(index); };
    check(api->KernelContext_ParallelFor(context, call, count, 0, &task));
}

} // namespace

RuntimeScheduler::Loan::Loan(OrtKernelContext *context, unsigned int threads)
{
    lent_context = context;
    lent_threads = threads;
}

RuntimeScheduler::Loan::~Loan()
{
    lent_context = nullptr;
    lent_threads = 1;
}

unsigned int RuntimeScheduler::count_threads(OrtKernelContext *context)
{
    using std::chrono::steady_clock;
    const auto                deadline = steady_clock::now() + std::chrono::microseconds(500);
    std::atomic<unsigned int> count{0};
    // A task holds its thread until the deadline, so no thread is counted twice.
    const auto turn_up = [&](size_t /*index*/)
    {
        if (steady_clock::now() < deadline)
            ++count;
        std::this_thread::sleep_until(deadline);
    };
    parallel_for(context, std::thread::hardware_concurrency(), turn_up);
    return std::max(count.load(), 1U);
}

unsigned int RuntimeScheduler::num_threads() const
{
    return lent_threads;
}

void RuntimeScheduler::schedule(ICPPKernel *kernel, const Hints &hints)
{
    ITensorPack none;
    schedule_common(kernel, hints, kernel->window(), none);
}

void RuntimeScheduler::schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors)
{
    schedule_common(kernel, hints, window, tensors);
}

void RuntimeScheduler::run_workloads(std::vector<Workload> &workloads)
{
    const size_t                    threads = std::min<size_t>(num_threads(), workloads.size());
    std::atomic<size_t>             next{threads};
    std::vector<std::exception_ptr> failures(threads); // The runtime's threads do not survive an exception.
    const auto                      work = [&](size_t id)
    {
        try
        {
            for (size_t index = id; index < workloads.size(); index = next++)
                workloads[index](ThreadInfo{static_cast<int>(id), static_cast<int>(threads), &cpu_info()});
        }
        catch (...)
        {
            failures[id] = std::current_exception();
        }
    };
    parallel_for(lent_context, threads, work);
    for (const std::exception_ptr &failure : failures)
        if (failure)
            std::rethrow_exception(failure);
}

} // namespace sheaf_onnxruntime
