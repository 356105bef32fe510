#pragma once

#include "arm_compute/runtime/IScheduler.h"

#include <atomic>
#include <memory>

namespace arm_compute { inline namespace sheaf {

class ThreadPool;

/// Shares kernels between the caller and a pool of threads, which starts with the first job that is large enough.
///
/// Any thread may call any member at any time, and so may a child of fork(). The pool serves one caller at a time;
/// another does its work alone instead of waiting. An exception from a kernel reaches the caller.
class SHEAF_API CPPScheduler final : public IScheduler
{
public:
    CPPScheduler();
    ~CPPScheduler() override;

    void         set_num_threads(unsigned int num_threads) override;
    unsigned int num_threads() const override { return _num_threads.load(std::memory_order_relaxed); }

    /// Binds the calling thread now, and the workers as they start, until the next set_num_threads().
    /// Throws, and changes nothing, if the system refuses one of the processors.
    void set_num_threads_with_affinity(unsigned int num_threads, BindFunc func) override;

    void schedule(ICPPKernel *kernel, const Hints &hints) override;
    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override;

protected:
    void run_workloads(std::vector<Workload> &workloads) override;

private:
    std::atomic<unsigned int>   _num_threads;
    std::unique_ptr<ThreadPool> _pool;
};

}} // namespace arm_compute::sheaf
