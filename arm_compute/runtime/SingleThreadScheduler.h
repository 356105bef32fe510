#pragma once

#include "arm_compute/runtime/IScheduler.h"

namespace arm_compute { inline namespace sheaf {

/// Runs every kernel whole, on the caller's thread.
class SHEAF_API SingleThreadScheduler final : public IScheduler
{
public:
    /// Has no effect.
    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override { return 1; }

    void schedule(ICPPKernel *kernel, const Hints &hints) override;
    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override;

protected:
    void run_workloads(std::vector<Workload> &workloads) override;
};

}} // namespace arm_compute::sheaf
