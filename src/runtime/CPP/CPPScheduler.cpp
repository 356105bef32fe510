#include "arm_compute/runtime/CPP/CPPScheduler.h"

#include "src/runtime/CPP/ThreadPool.h"
#include "src/runtime/CpuQuota.h"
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
    _pool->configure(_num_threads, {});
}

void CPPScheduler::set_num_threads_with_affinity(unsigned int num_threads, BindFunc func)
{
    // Not num_threads_hint(), which an earlier call has narrowed to the caller's one processor.
    const auto processors = static_cast<unsigned int>((processors_at_start() | processors_of_this_thread()).count());
    Bindings   bindings(num_threads != 0 ? num_threads : std::min(processors, cpu_quota()));
    for (size_t thread = 0; thread < bindings.size(); ++thread)
        bindings[thread] = func(static_cast<int>(thread), static_cast<int>(processors));
    bind_caller(bindings);
    _num_threads = static_cast<unsigned int>(bindings.size());
    _pool->configure(_num_threads, std::move(bindings));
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
                 [this](const Pieces &pieces) { _pool->run(num_threads(), pieces.count, PieceFunction(&pieces)); });
}

void CPPScheduler::run_workloads(std::vector<Workload> &workloads)
{
    const auto run_one = [&workloads](size_t index, const ThreadInfo &info) { workloads[index](info); };
    _pool->run(num_threads(), workloads.size(), PieceFunction(&run_one));
}

}} // namespace arm_compute::sheaf
