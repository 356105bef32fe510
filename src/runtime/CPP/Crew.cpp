#include "src/runtime/CPP/Crew.h"

#include <algorithm>
#include <utility>

namespace arm_compute { inline namespace sheaf {
namespace {

using std::chrono::microseconds;
using std::chrono::steady_clock;

/// Waking a thread takes tens of microseconds, so spinning for a few times that bridges the gaps between the
/// operators of one model at a bounded cost. With more threads than processors, a spinner would only delay a worker.
microseconds spin_time(unsigned int threads)
{
    return microseconds(threads <= CPUInfo::get().get_cpu_num() ? 200 : 0);
}

void relax()
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("isb"); // `yield` does nothing on most cores.
#endif
}

/// Returns whether the condition came true in time.
template <typename Condition>
bool spin_until(const Condition &holds, microseconds limit)
{
    constexpr int            polls_per_clock_reading = 64;
    steady_clock::time_point deadline;
    for (bool first = true;; first = false)
    {
        for (int poll = 0; poll < polls_per_clock_reading; ++poll, relax())
            if (holds())
                return true;
        const auto now = steady_clock::now();
        if (first)
            deadline = now + limit;
        if (now >= deadline)
            return false;
    }
}

} // namespace

Crew::Crew(unsigned int threads) : _threads(threads), _spin_time(spin_time(threads))
{
    try
    {
        for (unsigned int id = 1; id < threads; ++id)
            _workers.emplace_back([this, id] { work(static_cast<int>(id)); });
    }
    catch (const std::exception &) // NOLINT(bugprone-empty-catch): fewer workers give the same results.
    {}
}

Crew::~Crew()
{
    _stopping = true;
    wake(_threads);
    for (std::thread &worker : _workers)
        worker.join();
}

void Crew::run(uint32_t count, Task task)
{
    _task = task;
    _done_by_workers.store(0, std::memory_order_relaxed);
    _unclaimed = Range{1, count};
    if (_sleepers != 0)
        wake(count - 1);

    run_piece(0, 0);
    const uint32_t done_by_caller = 1 + run_unclaimed(End::Front, 0);
    wait_for_workers(count - done_by_caller);
    if (_failure)
        std::rethrow_exception(std::exchange(_failure, nullptr));
}

void Crew::work(int thread_id)
{
    while (!_stopping)
    {
        if (!spin_until([this] { return is_needed(); }, _spin_time))
            sleep();
        else if (const uint32_t done = run_unclaimed(End::Back, thread_id); done != 0)
        {
            _done_by_workers += done;
            if (_caller_sleeps)
            {
                const std::lock_guard lock(_mutex);
                _work_done.notify_one();
            }
        }
    }
}

/// Claims and runs pieces until none is left, and returns how many.
uint32_t Crew::run_unclaimed(End end, int thread_id)
{
    uint32_t done = 0;
    for (Range range = _unclaimed; range.front < range.back;)
    {
        Range          rest  = range;
        const uint32_t piece = end == End::Front ? rest.front++ : --rest.back;
        if (!_unclaimed.compare_exchange_weak(range, rest))
            continue;
        run_piece(piece, thread_id);
        ++done;
        // After the last piece, another look at the counter would only cost a cache miss.
        range = rest.front < rest.back ? _unclaimed.load() : rest;
    }
    return done;
}

void Crew::run_piece(uint32_t piece, int thread_id)
{
    try
    {
        _task(piece, ThreadInfo{thread_id, static_cast<int>(_threads), &CPUInfo::get()});
    }
    catch (...)
    {
        const std::lock_guard lock(_mutex);
        if (!_failure)
            _failure = std::current_exception();
    }
}

bool Crew::is_needed() const
{
    const Range range = _unclaimed;
    return range.front < range.back || _stopping;
}

/// Wakes sleepers until `wanted` workers are awake, or all are.
void Crew::wake(uint32_t wanted)
{
    const auto     workers   = static_cast<uint32_t>(_workers.size());
    const uint32_t may_sleep = workers - std::min(wanted, workers);
    if (_sleepers <= may_sleep)
        return;

    std::unique_lock lock(_mutex);
    const uint32_t   woken = _sleepers - std::min<uint32_t>(may_sleep, _sleepers);
    _sleepers -= woken;
    _wakeups += woken;
    lock.unlock();
    for (uint32_t n = 0; n < woken; ++n)
        _work_arrived.notify_one();
}

/// A worker that wakes too late for its job goes on to spin, and so is in time for the next.
void Crew::sleep()
{
    std::unique_lock lock(_mutex);
    // Announce first, then look: either this sees the job, or its caller sees a sleeper.
    ++_sleepers;
    if (is_needed())
    {
        --_sleepers;
        return;
    }
    _work_arrived.wait(lock, [this] { return _wakeups != 0; });
    --_wakeups;
}

void Crew::wait_for_workers(uint32_t pieces)
{
    const auto all_done = [this, pieces] { return _done_by_workers == pieces; };
    if (spin_until(all_done, _spin_time))
        return;
    std::unique_lock lock(_mutex);
    _caller_sleeps = true;
    _work_done.wait(lock, all_done);
    _caller_sleeps = false;
}

}} // namespace arm_compute::sheaf
