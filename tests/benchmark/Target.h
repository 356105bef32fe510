#pragma once

#include "tests/benchmark/Call.h"

#include <memory>

namespace bench {
/// Something to time, with its memory allocated and filled.
class Job
{
public:
    virtual ~Job() = default;

    /// Returns when the work is done.
    virtual void run() = 0;

    /// The bytes that one run must read, and those that it must write.
    virtual size_t bytes() const = 0;
};

/// Where calls run.
struct Target
{
    std::string name;
    std::unique_ptr<Job> (*prepare)(const Call &call);
    /// A plain copy, which reads half of `bytes` and writes the other half.
    std::unique_ptr<Job> (*prepare_copy)(size_t bytes);
};

/// "cpu" has one thread, and "threads" one for each processor.
std::vector<Target> cpu_targets();

/// "cl", or nothing if there is no device.
std::vector<Target> opencl_targets();
} // namespace bench
