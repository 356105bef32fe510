#include "arm_compute/runtime/CPP/CPPScheduler.h"

#include "src/runtime/CPP/ThreadPool.h"
#include "src/runtime/Pieces.h"

namespace arm_compute { inline namespace sheaf {
namespace {

/// Out of line, to keep its frame off the path of a small job.
[[gnu::noinline]] void schedule_large(CPPScheduler &scheduler, ICPPKernel *kernel, const IScheduler::Hints &hints)
{
    ITensorPack none;
    scheduler.schedule_op(kernel, hints, kernel->window(), none);
}

} // namespace

CPPScheduler::CPPScheduler() : _num_threads(num_threads_hint()), _pool(std::make_unique<ThreadPool>()) {}

CPPScheduler::~CPPScheduler() = default;

void CPPScheduler::set_num_threads(unsigned int num_threads)
{
    _num_threads = num_threads != 0 ? num_threads : num_threads_hint();
    _pool->resize(_num_threads);
}

void CPPScheduler::schedule(ICPPKernel *kernel, const Hints &hints)
{
    // A small job pays for this test and for little else, so it skips the division by the window's step.
    const unsigned int       threads = num_threads();
    const Window::Dimension &range   = kernel->window()[hints.split_dimension() % MAX_DIMS];
    const auto               length  = static_cast<size_t>(range.end() - range.start());
    if (threads < 2 || length / 2 < kernel->get_mws(cpu_info(), threads))
        kernel->run(kernel->window(), alone);
    else
        schedule_large(*this, kernel, hints);
}

void CPPScheduler::schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors)
{
    run_or_share(*kernel, hints, window, tensors, num_threads(),
                 [this](const Pieces &pieces) { _pool->run(num_threads(), pieces.count, Task(&pieces)); });
}

void CPPScheduler::run_workloads(std::vector<Workload> &workloads)
{
    const auto run_one = [&workloads](size_t index, const ThreadInfo &info) { workloads[index](info); };
    _pool->run(num_threads(), workloads.size(), Task(&run_one));
}

}} // namespace arm_compute::sheaf
