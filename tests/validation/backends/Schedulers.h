#pragma once

#include "arm_compute/runtime/Scheduler.h"

#include <cstdint>

namespace validation {

/// Chooses the CPU's scheduler for as long as it lives.
class SchedulerScope
{
public:
    /// A host's scheduler that claims to have `threads`, cuts even the smallest window into uneven pieces, and runs
    /// them backwards on the caller's thread. A split that depends on order then fails every time, not once in a while.
    static SchedulerScope uneven(unsigned int threads, uint64_t seed);

    /// The same pieces, on new threads. The pool's caller may take every piece of a job itself, but here the thread
    /// sanitizer sees a race between two pieces however they happen to be timed.
    static SchedulerScope racing(unsigned int threads, uint64_t seed);

    /// The scheduler that the build starts with, on a number of threads.
    static SchedulerScope pool(unsigned int threads);

    SchedulerScope(const SchedulerScope &)            = delete;
    SchedulerScope &operator=(const SchedulerScope &) = delete;
    ~SchedulerScope();

private:
    SchedulerScope(const std::shared_ptr<arm_compute::IScheduler> &custom, unsigned int threads);

    arm_compute::Scheduler::Type _type    = arm_compute::Scheduler::get_type();
    unsigned int                 _threads = arm_compute::Scheduler::get().num_threads();
};

} // namespace validation
