#include "arm_compute/runtime/IScheduler.h"

#include "src/runtime/CpuQuota.h"
#include "src/runtime/Pieces.h"

namespace arm_compute { inline namespace sheaf {

// NOLINTNEXTLINE(performance-unnecessary-value-param): ACL's signature
void IScheduler::set_num_threads_with_affinity(unsigned int /*num_threads*/, BindFunc /*func*/)
{
    throw_error("set_num_threads_with_affinity: this scheduler cannot bind its threads; Scheduler::Type::CPP can");
}

unsigned int IScheduler::num_threads_hint() const
{
    return std::min(cpu_info().get_cpu_num(), cpu_quota());
}

void IScheduler::schedule_common(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors)
{
    const auto share = [this](const Pieces &pieces)
    {
        std::vector<Workload> workloads(pieces.count);
        for (size_t piece = 0; piece < pieces.count; ++piece)
            workloads[piece] = [&pieces, piece](const ThreadInfo &info) { pieces(piece, info); };
        run_workloads(workloads);
    };
    run_or_share(*kernel, hints, window, tensors, num_threads(), share);
}

}} // namespace arm_compute::sheaf
