#include "arm_compute/runtime/SingleThreadScheduler.h"

#include "src/runtime/Pieces.h"

namespace arm_compute { inline namespace sheaf {

void SingleThreadScheduler::schedule(ICPPKernel *kernel, const Hints & /*hints*/)
{
    kernel->run(kernel->window(), alone);
}

void SingleThreadScheduler::schedule_op(ICPPKernel *kernel, const Hints & /*hints*/, const Window &window,
                                        ITensorPack &tensors)
{
    run_kernel(*kernel, tensors, window, alone);
}

void SingleThreadScheduler::run_workloads(std::vector<Workload> &workloads)
{
    for (const Workload &workload : workloads)
        workload(alone);
}

}} // namespace arm_compute::sheaf
