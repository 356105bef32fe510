#include "arm_compute/runtime/CPP/CPPScheduler.h"

#include "src/runtime/CPP/ThreadPool.h"
#include "src/runtime/Pieces.h"

namespace arm_compute { inline namespace sheaf {
namespace {

/// Out of line, to keep its frame off the path of a job of one step.
[[gnu::noinline]] void schedule_steps(CPPScheduler &scheduler, ICPPKernel *kernel, const IScheduler::Hints &hints)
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
    // A job of one step pays for this test and for nothing else.
    const Window::Dimension &range = kernel->window()[hints.split_dimension() % MAX_DIMS];
    if (range.end() - range.start() < 2)
        kernel->run(kernel->window(), alone);
    else
        schedule_steps(*this, kernel, hints);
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
