#pragma once

#include "src/runtime/CPP/Placement.h"
#include "src/runtime/CPP/Workers.h"

#include <memory>

namespace arm_compute { inline namespace sheaf {

/// Lends its workers to one caller at a time, and replaces them when the settings change or the process has forked.
class ThreadPool
{
public:
    ThreadPool();
    ~ThreadPool();

    /// Runs pieces 0 to count - 1 on `threads` threads, or on the caller's alone if the pool is taken.
    void run(unsigned int threads, size_t count, PieceFunction function);

    /// Ends the workers unless they suit these settings. If the pool is taken, that is left to a later run().
    void configure(unsigned int threads, Bindings bindings);

private:
    class Lease;

    void drop_unsuitable_workers(unsigned int threads);

    std::atomic<unsigned int> _taken_in_process{0};
    std::atomic<Bindings *>   _posted_bindings{nullptr}; ///< Owned. No lock, since a fork() could leave one held.
    Bindings                  _bindings;
    unsigned int              _workers_process = 0;
    std::unique_ptr<Workers>  _workers;
};

}} // namespace arm_compute::sheaf
