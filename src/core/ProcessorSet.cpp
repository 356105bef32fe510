#include "src/core/ProcessorSet.h"

#include <algorithm>
#include <sched.h>
#include <thread>
#include <unistd.h>

namespace arm_compute { inline namespace sheaf {
namespace {

ProcessorSet processors_of([[maybe_unused]] pid_t thread) noexcept
{
    ProcessorSet processors;
#ifdef __linux__
    static_assert(sizeof processors == sizeof(cpu_set_t));
    if (cpu_set_t mask; sched_getaffinity(thread, sizeof mask, &mask) == 0)
    {
        for (size_t n = 0; n < processors.size(); ++n)
            processors[n] = CPU_ISSET(n, &mask);
        return processors;
    }
#endif
    return ~(~processors << std::max(std::thread::hardware_concurrency(), 1U));
}

const ProcessorSet at_start = processors_of(getpid());

} // namespace

ProcessorSet processors_of_this_thread()
{
    return processors_of(0);
}

ProcessorSet processors_at_start()
{
    return at_start;
}

bool bind_this_thread([[maybe_unused]] const ProcessorSet &processors)
{
#ifdef __linux__
    cpu_set_t mask;
    CPU_ZERO(&mask);
    for (size_t n = 0; n < processors.size(); ++n)
        if (processors[n])
            CPU_SET(n, &mask);
    return sched_setaffinity(0, sizeof mask, &mask) == 0;
#else
    return false;
#endif
}

}} // namespace arm_compute::sheaf
