#pragma once

#include "arm_compute/core/CPP/CPPTypes.h"
#include "src/core/ProcessorSet.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace arm_compute { inline namespace sheaf {

/// Refers to a callable that runs one piece of a job. Unlike std::function, it never allocates.
class PieceFunction
{
public:
    PieceFunction() = default;

    template <typename Callable>
    explicit PieceFunction(const Callable *callable)
        : _callable(callable), _call([](const void *erased, size_t piece, const ThreadInfo &info)
                                     { (*static_cast<const Callable *>(erased))(piece, info); })
    {}

    void operator()(size_t piece, const ThreadInfo &info) const { _call(_callable, piece, info); }

private:
    const void *_callable                                   = nullptr;
    void (*_call)(const void *, size_t, const ThreadInfo &) = nullptr;
};

/// A fixed set of workers that help one caller at a time.
///
/// A job is a range of unclaimed pieces in one atomic word. A worker reads the job only after it has claimed a piece,
/// and the job cannot end before that piece does. So workers neither join nor leave a job, and the caller never waits
/// for one that is slow to wake: it takes those pieces itself.
class Workers
{
public:
    /// Starts a worker in each of `places` but the first, which is the caller's, or as many as the system allows.
    explicit Workers(const std::vector<ProcessorSet> &places);
    ~Workers();

    unsigned int threads() const { return _num_threads; }

    /// Runs pieces 0 to count - 1, at least one, then rethrows the first exception that any of them threw.
    void run(uint32_t count, PieceFunction function);

private:
    /// The caller claims from the front and workers from the back. With two threads, each then stays on its own half
    /// of the tensors from one run to the next, and finds it in its own cache.
    struct alignas(8) Range
    {
        uint32_t front;
        uint32_t back;
    };
    enum class End : uint8_t
    {
        Front,
        Back,
    };

    void     work(int thread_id);
    uint32_t run_unclaimed(End end, int thread_id);
    void     run_piece(uint32_t piece, int thread_id);
    bool     is_needed() const;
    void     wake(uint32_t wanted);
    void     sleep();
    void     wait_for_workers(uint32_t pieces);

    // What a job touches shares one cache line, away from what every thread only reads.
    alignas(128) std::atomic<Range> _unclaimed{Range{0, 0}};
    std::atomic<uint32_t> _done_by_workers{0};
    std::atomic<uint32_t> _sleepers{0};
    std::atomic<bool>     _caller_sleeps{false};
    std::atomic<bool>     _stopping{false};
    PieceFunction         _function;
    std::exception_ptr    _failure;

    alignas(128) const unsigned int _num_threads;
    const std::chrono::microseconds _spin_time;
    std::vector<std::thread>        _threads;

    std::mutex              _mutex;
    std::condition_variable _work_arrived;
    std::condition_variable _work_done;
    uint32_t                _wakeups = 0;
};

}} // namespace arm_compute::sheaf
