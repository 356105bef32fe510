#include "tests/unit/Process.h"

#include <cstdint>
#include <cstdlib>
#include <new>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace unit {
namespace {

/// Counts down to the allocation that fails. It wraps at that one, and so stays out of the way of the rest.
thread_local size_t successes_left = SIZE_MAX;

} // namespace

void on_threads(int count, const std::function<void(int)> &work)
{
    std::vector<std::thread> threads(count);
    for (int id = 0; id < count; ++id)
        threads[id] = std::thread(work, id);
    for (std::thread &thread : threads)
        thread.join();
}

bool holds_in_child(const std::function<bool()> &condition)
{
    const pid_t child = fork();
    if (child == 0)
    {
        alarm(120);
        [&]() noexcept { _exit(condition() ? 0 : 1); }();
    }
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

bool with_failing_allocation(size_t successes, const std::function<void()> &action)
{
    successes_left = successes;
    try
    {
        action();
    }
    catch (const std::bad_alloc &) // NOLINT(bugprone-empty-catch): the countdown tells what happened.
    {}
    const bool failed = successes_left > successes;
    successes_left    = SIZE_MAX;
    return failed;
}

} // namespace unit

#ifndef SHEAF_THREAD_SANITIZER
// These forms are replaced together, so that the address sanitizer never pairs one of its own with one of ours.

void *operator new(size_t size, const std::nothrow_t & /*tag*/) noexcept
{
    return unit::successes_left-- == 0 ? nullptr : std::malloc(size);
}

void *operator new(size_t size)
{
    void *memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void *memory) noexcept
{
    std::free(memory);
}

void operator delete(void *memory, size_t /*size*/) noexcept
{
    operator delete(memory);
}
#endif
