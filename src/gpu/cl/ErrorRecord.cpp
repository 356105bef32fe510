#include "src/gpu/cl/ErrorRecord.h"

#include "src/gpu/cl/kernels/Jobs.h"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// An application that waits on its own queue may never ask, and the records of its dead functions must not pile up.
constexpr size_t most_orphans = 256;

struct Registry
{
    std::mutex                                mutex;
    std::vector<std::shared_ptr<ErrorRecord>> unchecked; ///< Those that have run since they were read, earliest first.
};

/// Never destroyed: the driver may be gone by the time static objects are.
Registry &registry()
{
    static auto *const instance = new Registry;
    return *instance;
}
} // namespace

/// A copy of a State on its way to the host.
struct ErrorRecord::Reading
{
    Reading()                           = default;
    Reading(const Reading &)            = delete;
    Reading &operator=(const Reading &) = delete;
    ~Reading() { wait(); }

    void start(const ErrorRecord &record)
    {
        runs = record._runs;
        code = clEnqueueReadBuffer(record._queue.get(), record.state(), CL_FALSE, 0, sizeof state, &state, 0, nullptr,
                                   &event);
    }

    void wait()
    {
        if (event != nullptr)
        {
            code = clWaitForEvents(1, &event);
            clReleaseEvent(std::exchange(event, nullptr));
        }
    }

    State    state{};
    uint64_t runs  = 0;
    cl_int   code  = CL_SUCCESS;
    cl_event event = nullptr;
};

ErrorRecord::ErrorRecord(cl_context context, std::shared_ptr<const plan::IndexPlan> plan) : _plan(std::move(plan))
{
    forget_clean_orphans();
    const State clean{};
    _state = make_buffer(context, CL_MEM_READ_WRITE, sizeof clean, &clean);
}

void ErrorRecord::use_queue(cl_command_queue queue)
{
    if (queue != _queue.get())
    {
        require(clRetainCommandQueue(queue), "clRetainCommandQueue");
        _queue.reset(queue);
    }
}

void ErrorRecord::note_run(cl_command_queue queue)
{
    const std::lock_guard lock(registry().mutex);
    use_queue(queue);
    ++_runs;
    if (_plan != nullptr && !_is_unchecked)
    {
        registry().unchecked.push_back(shared_from_this());
        _is_unchecked = true;
    }
}

void ErrorRecord::follow_last_run(cl_command_queue queue) const
{
    if (_queue != nullptr && queue != _queue.get())
    {
        cl_event done = nullptr;
        require(clEnqueueMarkerWithWaitList(_queue.get(), 0, nullptr, &done), "clEnqueueMarkerWithWaitList");
        const Owned<cl_event> marker(done);
        require(clFlush(_queue.get()), "clFlush");
        require(clEnqueueBarrierWithWaitList(queue, 1, &done, nullptr), "clEnqueueBarrierWithWaitList");
    }
}

void ErrorRecord::succeed(ErrorRecord &earlier)
{
    std::copy_if(earlier._earlier.begin(), earlier._earlier.end(), std::back_inserter(_earlier),
                 [](const auto &record) { return !record.expired(); });
    _earlier.push_back(earlier.weak_from_this());
    if (earlier._queue != nullptr &&
        property<cl_context>(earlier._queue.get(), CL_QUEUE_CONTEXT) == property<cl_context>(state(), CL_MEM_CONTEXT))
    {
        use_queue(earlier._queue.get());
    }
}

Status ErrorRecord::take()
{
    Records records;
    for (const std::weak_ptr<ErrorRecord> &earlier : _earlier)
    {
        if (std::shared_ptr<ErrorRecord> record = earlier.lock())
        {
            records.push_back(std::move(record));
        }
    }
    if (_queue != nullptr)
    {
        records.push_back(shared_from_this());
    }
    return read(records, true);
}

Status ErrorRecord::take_earliest()
{
    std::unique_lock lock(registry().mutex);
    const Records    records = registry().unchecked;
    lock.unlock();
    return read(records, true);
}

void ErrorRecord::forget_clean_orphans()
{
    std::unique_lock lock(registry().mutex);
    const Records   &unchecked = registry().unchecked;
    const auto       is_orphan = [](const auto &record) { return record.use_count() == 1; };
    if (static_cast<size_t>(std::count_if(unchecked.begin(), unchecked.end(), is_orphan)) > most_orphans)
    {
        const Records records = unchecked;
        lock.unlock();
        read(records, false);
    }
}

Status ErrorRecord::read(const Records &records, bool may_report)
{
    std::vector<Reading> readings(records.size());
    std::unique_lock     lock(registry().mutex);
    for (size_t number = 0; number < records.size(); ++number)
    {
        readings[number].start(*records[number]);
    }
    lock.unlock();
    for (Reading &reading : readings)
    {
        reading.wait();
    }

    lock.lock();
    Status status;
    for (size_t number = 0; number < records.size(); ++number)
    {
        ErrorRecord   &record    = *records[number];
        const Reading &reading   = readings[number];
        const bool     has_error = reading.code != CL_SUCCESS || reading.state.errors > record._reported;
        if (has_error && (!may_report || !status))
        {
            continue;
        }
        if (reading.runs == record._runs && std::exchange(record._is_unchecked, false))
        {
            Records &unchecked = registry().unchecked;
            unchecked.erase(std::find(unchecked.begin(), unchecked.end(), records[number]));
        }
        require(reading.code, "clEnqueueReadBuffer");
        if (has_error)
        {
            record._reported = reading.state.errors;
            status           = Status(ErrorKind::InvalidIndex,
                                      record._plan->bad_index_message(reading.state.ordinal, reading.state.index));
        }
    }
    return status;
}
}}} // namespace arm_compute::sheaf::gpu
