#pragma once

#include "arm_compute/core/CPP/ICPPKernel.h"
#include "arm_compute/core/Context.h"

#include <functional>
#include <vector>

namespace arm_compute { inline namespace sheaf {

/// Decides which threads run which pieces of a kernel's window. Subclass it to lend Sheaf an application's threads.
class SHEAF_API IScheduler
{
public:
    enum class StrategyHint
    {
        STATIC,  ///< One piece for each thread, because each piece has a fixed cost.
        DYNAMIC, ///< Several pieces for each thread, so that a fast thread takes more of them.
    };

    /// How a kernel would like to be cut.
    class Hints
    {
    public:
        constexpr Hints(unsigned int split_dimension, StrategyHint strategy = StrategyHint::STATIC, int threshold = 0)
            : _split_dimension(split_dimension), _strategy(strategy), _threshold(threshold)
        {}

        constexpr unsigned int split_dimension() const { return _split_dimension; }
        constexpr StrategyHint strategy() const { return _strategy; }
        /// ACL's cap on the number of DYNAMIC pieces, for host schedulers. Sheaf's functions give 0, which is no cap.
        constexpr int threshold() const { return _threshold; }

    private:
        unsigned int _split_dimension;
        StrategyHint _strategy;
        int          _threshold;
    };

    using Workload = std::function<void(const ThreadInfo &)>;

    /// Given a thread's number and how many processors the process has, returns the processor that the thread should
    /// stay on, or a negative number to leave it free.
    using BindFunc = std::function<int(int, int)>;

    /// ACL's hint to cut every dimension. Host schedulers test for it; Sheaf's functions never give it.
    static constexpr unsigned int split_dimensions_all = ~0U;

    virtual ~IScheduler() = default;

    /// Sets how many threads share a kernel, the caller's included. 0 means num_threads_hint().
    virtual void         set_num_threads(unsigned int num_threads) = 0;
    virtual unsigned int num_threads() const                       = 0;

    /// Also binds each thread to a processor. Thread 0 is the caller. Throws unless the scheduler overrides it.
    virtual void set_num_threads_with_affinity(unsigned int num_threads, BindFunc func);

    /// Calls kernel->run() on pieces that tile the kernel's window, and returns when all are done.
    virtual void schedule(ICPPKernel *kernel, const Hints &hints) = 0;

    /// The same over `window`, through kernel->run_op() unless `tensors` is empty.
    virtual void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) = 0;

    /// Runs each workload once. The tag is for a subclass that profiles.
    virtual void run_tagged_workloads(std::vector<Workload> &workloads, const char * /*tag*/)
    {
        run_workloads(workloads);
    }

    CPUInfo &cpu_info() const { return CPUInfo::get(); }

    /// One thread for each processor that the caller may run on, up to the CPU quota of its container.
    unsigned int num_threads_hint() const;

protected:
    /// Runs each workload once, and returns when all are done.
    virtual void run_workloads(std::vector<Workload> &workloads) = 0;

    /// A schedule_op() for subclasses: cuts the window as Sheaf's own schedulers do, and passes the pieces to
    /// run_workloads(). A job of one piece runs on the caller's thread.
    void schedule_common(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors);
};

namespace op {
/// Lends a scheduler's threads to calls without state, as in `context_of(Scheduler::get())`. It has no workspace.
SHEAF_API Context context_of(IScheduler &scheduler);
} // namespace op

}} // namespace arm_compute::sheaf
