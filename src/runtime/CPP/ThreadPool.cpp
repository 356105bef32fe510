#include "src/runtime/CPP/ThreadPool.h"

#include "src/runtime/Pieces.h"

#include <pthread.h>
#include <tuple>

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
    drop_unsuitable_workers(0);
}

void ThreadPool::run(unsigned int threads, size_t count, PieceFunction function)
{
    const Lease lease(*this);
    if (!lease || threads < 2 || count < 2 || count > UINT32_MAX)
    {
        for (size_t piece = 0; piece < count; ++piece)
            function(piece, alone);
        return;
    }
    drop_unsuitable_workers(threads);
    if (!_workers)
    {
        _workers_process = this_process;
        _workers         = std::make_unique<Workers>(place_threads(threads, _bindings));
    }
    _workers->run(static_cast<uint32_t>(count), function);
}

void ThreadPool::configure(unsigned int threads, Bindings bindings)
{
    delete _posted_bindings.exchange(new Bindings(std::move(bindings)));
    if (const Lease lease{*this})
        drop_unsuitable_workers(threads);
}

void ThreadPool::drop_unsuitable_workers(unsigned int threads)
{
    // A child has none of the parent's threads, which may have held the workers' lock. It can only abandon them.
    if (_workers_process != this_process)
        std::ignore = _workers.release();
    if (_workers && _workers->threads() != threads)
        _workers.reset();
    if (_posted_bindings.load(std::memory_order_relaxed) == nullptr)
        return;
    if (const std::unique_ptr<Bindings> posted(_posted_bindings.exchange(nullptr)); *posted != _bindings)
    {
        _bindings = std::move(*posted);
        _workers.reset();
    }
}

}} // namespace arm_compute::sheaf
