#pragma once

#include "arm_compute/runtime/IScheduler.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf {

/// Shares kernels between OpenMP's threads, in a build with openmp=1.
/// Inside a parallel region, and in a child of fork(), the caller does its work alone. An exception from a kernel
/// reaches the caller.
class SHEAF_API OMPScheduler final : public IScheduler
{
public:
    OMPScheduler();

    /// 0 means omp_get_max_threads().
    void         set_num_threads(unsigned int num_threads) override;
    unsigned int num_threads() const override { return _num_threads.load(std::memory_order_relaxed); }

    void schedule(ICPPKernel *kernel, const Hints &hints) override;
    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override;

protected:
    void run_workloads(std::vector<Workload> &workloads) override;

private:
    std::atomic<unsigned int> _num_threads;
};

}} // namespace arm_compute::sheaf
