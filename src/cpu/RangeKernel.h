#pragma once

#include "arm_compute/core/CPP/ICPPKernel.h"
#include "arm_compute/runtime/Scheduler.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A kernel whose window is a range of independent steps, along Window::DimX.
class RangeKernel : public ICPPKernel
{
public:
    /// Runs every step on the current scheduler.
    void schedule() { Scheduler::get().schedule(this, _hints); }

    void run(const Window &window, const ThreadInfo &info) final
    {
        const auto begin = static_cast<size_t>(window.x().start());
        const auto end   = static_cast<size_t>(window.x().end());
        if (begin < end)
        {
            run_steps(begin, end, info);
        }
    }

    size_t get_mws(const CPUInfo & /*platform*/, size_t /*thread_count*/) const final { return _fewest_steps; }

protected:
    /// Work is counted in bytes streamed from cache. This much takes a few microseconds, the price of a hand-over.
    static constexpr size_t work_worth_a_thread = size_t{64} << 10U;

    /// `steps` is at least 1.
    void set_range(size_t steps, size_t work_per_step,
                   IScheduler::StrategyHint strategy = IScheduler::StrategyHint::DYNAMIC)
    {
        Window range;
        range.set(Window::DimX, Window::Dimension(0, static_cast<int64_t>(steps)));
        IKernel::configure(range);
        _fewest_steps = 1 + (work_worth_a_thread - 1) / std::max<size_t>(work_per_step, 1);
        _hints        = IScheduler::Hints(Window::DimX, strategy);
    }

    /// Must not throw: a host's threads may not survive it.
    virtual void run_steps(size_t begin, size_t end, const ThreadInfo &info) = 0;

private:
    size_t            _fewest_steps = 1;
    IScheduler::Hints _hints{Window::DimX};
};
}}} // namespace arm_compute::sheaf::cpu
