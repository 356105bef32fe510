#include "arm_compute/runtime/OMP/OMPScheduler.h"

#include "src/runtime/Pieces.h"

#include <exception>
#include <omp.h>
#include <pthread.h>

namespace arm_compute { inline namespace sheaf {
namespace {

/// GCC's OpenMP hangs in a child of fork(), waiting for the threads of its parent.
std::atomic<bool> has_forked{false};

template <typename PieceFunction>
void run_in_parallel(unsigned int threads, size_t count, const PieceFunction &function)
{
    // An exception must not leave a parallel region.
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (!omp_in_parallel() && !has_forked)
    for (size_t piece = 0; piece < count; ++piece)
    {
        try
        {
            function(piece, ThreadInfo{omp_get_thread_num(), omp_get_num_threads(), &CPUInfo::get()});
        }
        catch (...)
        {
#pragma omp critical(sheaf_failure)
            if (!failure)
                failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace

OMPScheduler::OMPScheduler() : _num_threads(static_cast<unsigned int>(omp_get_max_threads()))
{
    [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { has_forked = true; });
}

void OMPScheduler::set_num_threads(unsigned int num_threads)
{
    _num_threads = num_threads != 0 ? num_threads : static_cast<unsigned int>(omp_get_max_threads());
}

void OMPScheduler::schedule(ICPPKernel *kernel, const Hints &hints)
{
    ITensorPack none;
    schedule_op(kernel, hints, kernel->window(), none);
}

void OMPScheduler::schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors)
{
    run_or_share(*kernel, hints, window, tensors, num_threads(),
                 [this](const Pieces &pieces) { run_in_parallel(num_threads(), pieces.count, pieces); });
}

void OMPScheduler::run_workloads(std::vector<Workload> &workloads)
{
    run_in_parallel(num_threads(), workloads.size(),
                    [&workloads](size_t index, const ThreadInfo &info) { workloads[index](info); });
}

}} // namespace arm_compute::sheaf
