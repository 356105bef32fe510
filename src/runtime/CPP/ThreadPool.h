#pragma once

#include "src/runtime/CPP/Crew.h"

#include <memory>

namespace arm_compute { inline namespace sheaf {

/// Lends a Crew to one caller at a time, and replaces it when the thread count changes or the process has forked.
class ThreadPool
{
public:
    ThreadPool();
    ~ThreadPool();

    /// Runs pieces 0 to count - 1 on `threads` threads, or on the caller's alone if the pool is taken.
    void run(unsigned int threads, size_t count, Task task);

    /// Ends the workers unless they suit `threads`. If the pool is taken, that is left to a later run().
    void resize(unsigned int threads);

private:
    class Lease;

    void drop_unsuitable_crew(unsigned int threads);

    std::atomic<unsigned int> _taken_in_process{0};
    unsigned int              _crew_process = 0;
    std::unique_ptr<Crew>     _crew;
};

}} // namespace arm_compute::sheaf
