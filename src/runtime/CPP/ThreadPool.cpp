#include "src/runtime/CPP/ThreadPool.h"

#include "src/runtime/Pieces.h"

#include <pthread.h>

namespace arm_compute { inline namespace sheaf {
namespace {

/// Differs from that of every ancestor, and is never 0. Unlike getpid(), it costs no system call.
std::atomic<unsigned int> this_process{1};

} // namespace

/// The sole use of the pool, if it was free. One that a thread of the parent held at a fork() does not count.
class ThreadPool::Lease
{
public:
    explicit Lease(ThreadPool &pool)
        : _taken(pool._taken_in_process),
          _granted(_taken.exchange(this_process, std::memory_order_acquire) != this_process)
    {}
    Lease(const Lease &)            = delete;
    Lease &operator=(const Lease &) = delete;
    ~Lease()
    {
        if (_granted)
            _taken.store(0, std::memory_order_release);
    }

    explicit operator bool() const { return _granted; }

private:
    std::atomic<unsigned int> &_taken;
    bool                       _granted;
};

ThreadPool::ThreadPool()
{
    [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { ++this_process; });
}

ThreadPool::~ThreadPool()
{
    drop_unsuitable_crew(0);
}

void ThreadPool::run(unsigned int threads, size_t count, Task task)
{
    const Lease lease(*this);
    if (!lease || threads < 2 || count < 2 || count > UINT32_MAX)
    {
        for (size_t piece = 0; piece < count; ++piece)
            task(piece, alone);
        return;
    }
    drop_unsuitable_crew(threads);
    if (!_crew)
    {
        _crew_process = this_process;
        _crew         = std::make_unique<Crew>(threads);
    }
    _crew->run(static_cast<uint32_t>(count), task);
}

void ThreadPool::resize(unsigned int threads)
{
    if (const Lease lease{*this})
        drop_unsuitable_crew(threads);
}

void ThreadPool::drop_unsuitable_crew(unsigned int threads)
{
    // A child has none of the parent's workers, which may have held the crew's lock. It can only abandon that crew.
    if (_crew_process != this_process) [[maybe_unused]]
        const Crew *abandoned = _crew.release();
    if (_crew && _crew->threads() != threads)
        _crew.reset();
}

}} // namespace arm_compute::sheaf
