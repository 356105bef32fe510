#include "tests/unit/Process.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <future>
#include <new>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace unit {
namespace {

/// Counts down to the allocation that fails. It wraps at that one, and so stays out of the way of the rest.
thread_local size_t successes_left = SIZE_MAX;

std::atomic<size_t> allocations{0};

[[maybe_unused]] bool may_allocate()
{
    allocations.fetch_add(1, std::memory_order_relaxed);
    return successes_left-- != 0;
}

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

bool can_fork_threads()
{
    const auto starts_a_thread = []
    {
        // The emulator's complaint would look like a failure.
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        std::thread([] {}).join();
        return true;
    };
    std::promise<void> tried;
    std::atomic<bool>  started{false};
    std::thread        bystander(
        [&started, done = tried.get_future()]
        {
            started = true;
            done.wait();
        });
    // A thread that is still starting may hold a sanitizer's lock, for which the child would wait for ever.
    while (!started)
        std::this_thread::yield();
    const bool works = can_fork && holds_in_child(starts_a_thread);
    tried.set_value();
    bystander.join();
    return works;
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

size_t allocations_during(const std::function<void()> &action)
{
    const size_t before = allocations;
    action();
    return allocations - before;
}

} // namespace unit

#ifndef SHEAF_THREAD_SANITIZER
// These forms are replaced together, so that the address sanitizer never pairs one of its own with one of ours.

void *operator new(size_t size, const std::nothrow_t & /*tag*/) noexcept
{
    return unit::may_allocate() ? std::malloc(size) : nullptr;
}

void *operator new(size_t size)
{
    void *memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void *operator new(size_t size, std::align_val_t alignment)
{
    // LLVM, in OpenCL drivers, asks for alignments that are smaller than posix_memalign() takes.
    const size_t at_least = std::max(static_cast<size_t>(alignment), sizeof(void *));
    void        *memory   = nullptr;
    if (!unit::may_allocate() || posix_memalign(&memory, at_least, size) != 0)
        throw std::bad_alloc();
    return memory;
}

[[gnu::noinline]] void operator delete(void *memory) noexcept
{
    std::free(memory);
}

void operator delete(void *memory, size_t /*size*/) noexcept
{
    operator delete(memory);
}

void operator delete(void *memory, std::align_val_t /*alignment*/) noexcept
{
    operator delete(memory);
}

void operator delete(void *memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept
{
    operator delete(memory);
}
#endif
