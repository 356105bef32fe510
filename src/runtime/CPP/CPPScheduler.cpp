#include "arm_compute/runtime/CPP/CPPScheduler.h"

#include "src/runtime/CPP/ThreadPool.h"
#include "src/runtime/Pieces.h"

namespace arm_compute { inline namespace sheaf {
namespace {

/// Out of line, to keep its frame off the path of a small job.
[[gnu::noinline]] void share(ThreadPool &pool, unsigned int threads, ICPPKernel &kernel, size_t dimension, size_t count)
{
    ITensorPack  none;
    const Pieces pieces{kernel, none, kernel.window(), dimension, count};
    pool.run(threads, count, Task(&pieces));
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
    const size_t count = count_pieces(*kernel, hints, kernel->window(), num_threads());
    if (count == 1)
        kernel->run(kernel->window(), alone());
    else
        share(*_pool, num_threads(), *kernel, hints.split_dimension(), count);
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
