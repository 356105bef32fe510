#include "src/runtime/CPP/Workers.h"

#include "src/runtime/CpuQuota.h"

#include <algorithm>
#include <csignal>
#include <functional>
#include <numeric>
#include <pthread.h>
#include <string>
#include <utility>

namespace arm_compute { inline namespace sheaf {
namespace {

using std::chrono::microseconds;
using std::chrono::steady_clock;

/// Waking a thread takes tens of microseconds, so spinning for a few times that bridges the gaps between the
/// operators of one model at a bounded cost. With more threads than processors, a spinner would only delay a worker.
microseconds spin_time(const std::vector<ProcessorSet> &places)
{
    const ProcessorSet all = std::accumulate(places.begin(), places.end(), ProcessorSet(), std::bit_or<>());
    return microseconds(places.size() <= std::min<size_t>(all.count(), cpu_quota()) ? 200 : 0);
}

/// Threads that start within this scope leave signals to the application's own threads. They still take the signals
/// that a thread causes itself, which crash handlers and profilers need.
class SignalsBlocked
{
public:
    SignalsBlocked()
    {
        sigset_t blocked;
        sigfillset(&blocked);
        for (const int own : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP})
            sigdelset(&blocked, own);
        pthread_sigmask(SIG_BLOCK, &blocked, &_before);
    }
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &_before, nullptr); }

private:
    sigset_t _before{};
};

void name_this_thread(const std::string &name)
{
#ifdef __APPLE__
    pthread_setname_np(name.c_str());
#else
    pthread_setname_np(pthread_self(), name.c_str());
#endif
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

Workers::Workers(const std::vector<ProcessorSet> &places)
    : _num_threads(static_cast<unsigned int>(places.size())), _spin_time(spin_time(places))
{
    const auto start = [this](int id, const ProcessorSet &place)
    {
        name_this_thread("sheaf-" + std::to_string(id));
        bind_this_thread(place);
        work(id);
    };
    const SignalsBlocked inherited;
    try
    {
        for (size_t id = 1; id < places.size(); ++id)
            _threads.emplace_back(start, static_cast<int>(id), places[id]);
    }
    catch (const std::exception &) // NOLINT(bugprone-empty-catch): fewer workers give the same results.
    {}
}

Workers::~Workers()
{
    _stopping = true;
    wake(_num_threads);
    for (std::thread &worker : _threads)
        worker.join();
}

void Workers::run(uint32_t count, PieceFunction function)
{
    _function = function;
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

void Workers::work(int thread_id)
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
uint32_t Workers::run_unclaimed(End end, int thread_id)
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

void Workers::run_piece(uint32_t piece, int thread_id)
{
    try
    {
        _function(piece, ThreadInfo{thread_id, static_cast<int>(_num_threads), &CPUInfo::get()});
    }
    catch (...)
    {
        const std::lock_guard lock(_mutex);
        if (!_failure)
            _failure = std::current_exception();
    }
}

bool Workers::is_needed() const
{
    const Range range = _unclaimed;
    return range.front < range.back || _stopping;
}

/// Wakes sleepers until `wanted` workers are awake, or all are.
void Workers::wake(uint32_t wanted)
{
    const auto     workers   = static_cast<uint32_t>(_threads.size());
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
void Workers::sleep()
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

void Workers::wait_for_workers(uint32_t pieces)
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
