#include "arm_compute/runtime/IScheduler.h"

#include "src/runtime/Pieces.h"

namespace arm_compute { inline namespace sheaf {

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
