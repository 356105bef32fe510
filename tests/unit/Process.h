#pragma once

#include <cstddef>
#include <functional>

// What tests of threads, fork() and failed allocations need from the process.

#if defined(__SANITIZE_THREAD__)
#define SHEAF_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define SHEAF_THREAD_SANITIZER
#endif
#endif

namespace unit {

// The thread sanitizer owns operator new, and stops a child that starts threads after its parent had some.
#ifdef SHEAF_THREAD_SANITIZER
constexpr bool can_fork             = false;
constexpr bool can_fail_allocations = false;
#else
constexpr bool can_fork             = true;
constexpr bool can_fail_allocations = true;
#endif

/// Calls `work` with 0 to count - 1, each on a new thread, and waits for them.
void on_threads(int count, const std::function<void(int)> &work);

/// Whether `condition` is true in a child of fork(), which then ends normally. A child that hangs is ended.
bool holds_in_child(const std::function<bool()> &condition);

/// Whether a child of a process with threads can start one. Under qemu 7.2 it cannot, whatever the program.
bool can_fork_threads();

/// Runs `action` with operator new failing on this thread after `successes` calls. Returns whether it did fail.
bool with_failing_allocation(size_t successes, const std::function<void()> &action);

/// How often any thread calls operator new while `action` runs.
size_t allocations_during(const std::function<void()> &action);

} // namespace unit
