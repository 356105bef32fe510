#include "src/gpu/cl/ErrorRecord.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// An application that waits on its own queue may never ask, and the records of its dead functions must not pile up.
constexpr size_t most_orphans = 256;

/// A copy of a buffer on its way to the host.
template <typename Value>
struct Reading
{
    Reading()                           = default;
    Reading(const Reading &)            = delete;
    Reading &operator=(const Reading &) = delete;
    ~Reading() { wait(); }

    void start(cl_command_queue queue, cl_mem buffer)
    {
        code = clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof value, &value, 0, nullptr, &event);
    }

    void wait()
    {
        if (event != nullptr)
        {
            code = clWaitForEvents(1, &event);
            clReleaseEvent(std::exchange(event, nullptr));
        }
    }

    Value    value{};
    cl_int   code  = CL_SUCCESS;
    cl_event event = nullptr;
};
} // namespace

struct ErrorRecord::Queue
{
    Owned<cl_command_queue> handle;
    Owned<cl_mem>           errors;
    uint32_t                reported = 0;
};

struct ErrorRecord::Registry
{
    std::mutex                        mutex;
    Records                           unchecked; ///< Those that have run since they were read, earliest first.
    std::vector<std::weak_ptr<Queue>> queues;
};

/// Never destroyed: the driver may be gone by the time static objects are.
ErrorRecord::Registry &ErrorRecord::registry()
{
    static auto *const instance = new Registry;
    return *instance;
}

ErrorRecord::ErrorRecord(cl_context context, BadIndexMessage message) : _message(std::move(message))
{
    forget_clean_orphans();
    const State clean{};
    _state = make_buffer(context, CL_MEM_READ_WRITE, sizeof clean, &clean);
}

cl_mem ErrorRecord::errors_in_queue() const
{
    return _queue->errors.get();
}

void ErrorRecord::use_queue(cl_command_queue queue)
{
    const std::lock_guard lock(registry().mutex);
    auto                 &queues = registry().queues;
    queues.erase(std::remove_if(queues.begin(), queues.end(), [](const auto &entry) { return entry.expired(); }),
                 queues.end());
    _has_moved = _is_unchecked;
    for (const std::weak_ptr<Queue> &entry : queues)
    {
        if (std::shared_ptr<Queue> known = entry.lock(); known != nullptr && known->handle.get() == queue)
        {
            _queue = std::move(known);
            return;
        }
    }
    auto made    = std::make_shared<Queue>();
    made->errors = make_buffer(property<cl_context>(queue, CL_QUEUE_CONTEXT), CL_MEM_READ_WRITE, sizeof made->reported,
                               &made->reported);
    require(clRetainCommandQueue(queue), "clRetainCommandQueue");
    made->handle.reset(queue);
    queues.push_back(made);
    _queue = std::move(made);
}

void ErrorRecord::begin_run(cl_command_queue queue)
{
    if (_queue != nullptr && queue != _queue->handle.get())
    {
        cl_event done = nullptr;
        require(clEnqueueMarkerWithWaitList(_queue->handle.get(), 0, nullptr, &done), "clEnqueueMarkerWithWaitList");
        const Owned<cl_event> marker(done);
        require(clFlush(_queue->handle.get()), "clFlush");
        require(clEnqueueBarrierWithWaitList(queue, 1, &done, nullptr), "clEnqueueBarrierWithWaitList");
    }
    if (_queue == nullptr || queue != _queue->handle.get())
    {
        use_queue(queue);
    }
    if (std::exchange(_is_cut_short, true))
    {
        const uint32_t zero = 0;
        require(clEnqueueFillBuffer(queue, state(), &zero, sizeof zero, 0, offsetof(State, rows_differed), 0, nullptr,
                                    nullptr),
                "clEnqueueFillBuffer");
    }
}

void ErrorRecord::end_run()
{
    _is_cut_short = false;
    const std::lock_guard lock(registry().mutex);
    ++_runs;
    if (_message && !_is_unchecked)
    {
        registry().unchecked.push_back(shared_from_this());
        _is_unchecked = true;
    }
}

State ErrorRecord::read_state() const
{
    Reading<State> reading;
    reading.start(_queue->handle.get(), state());
    reading.wait();
    require(reading.code, "clEnqueueReadBuffer");
    return reading.value;
}

void ErrorRecord::succeed(ErrorRecord &earlier)
{
    std::copy_if(earlier._earlier.begin(), earlier._earlier.end(), std::back_inserter(_earlier),
                 [](const auto &record) { return !record.expired(); });
    _earlier.push_back(earlier.weak_from_this());
    if (property<cl_context>(earlier.state(), CL_MEM_CONTEXT) == property<cl_context>(state(), CL_MEM_CONTEXT))
    {
        _queue = earlier._queue;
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
    return read(unchecked_after_totals(), true);
}

void ErrorRecord::forget_clean_orphans()
{
    std::unique_lock lock(registry().mutex);
    const Records   &unchecked = registry().unchecked;
    const auto       is_orphan = [](const auto &record) { return record.use_count() == 1; };
    if (static_cast<size_t>(std::count_if(unchecked.begin(), unchecked.end(), is_orphan)) > most_orphans)
    {
        lock.unlock();
        read(unchecked_after_totals(), false);
    }
}

/// Call with the lock held, once `runs` runs are known to hold no error that is still to be reported.
void ErrorRecord::note_checked(uint64_t runs)
{
    if (runs == _runs && std::exchange(_is_unchecked, false))
    {
        Records &unchecked = registry().unchecked;
        unchecked.erase(std::find(unchecked.begin(), unchecked.end(), shared_from_this()));
        _has_moved = false;
    }
}

/// Reads the total of each queue that has several unchecked records, and returns those that this does not clear.
ErrorRecord::Records ErrorRecord::unchecked_after_totals()
{
    struct Total
    {
        size_t            records  = 0;
        uint32_t          reported = 0; ///< From before the read, so that each of them is among the errors.
        Reading<uint32_t> errors;
    };
    std::map<std::shared_ptr<Queue>, Total>         totals;
    std::vector<std::pair<const Total *, uint64_t>> seen; // Each record's total, and its runs.

    std::unique_lock lock(registry().mutex);
    const Records    records = registry().unchecked;
    for (const std::shared_ptr<ErrorRecord> &record : records)
    {
        Total &total = totals[record->_queue];
        if (++total.records == 2)
        {
            total.reported = record->_queue->reported;
            total.errors.start(record->_queue->handle.get(), record->errors_in_queue());
        }
        seen.emplace_back(&total, record->_runs);
    }
    lock.unlock();
    for (auto &[queue, total] : totals)
    {
        total.errors.wait();
    }

    lock.lock();
    Records remaining;
    for (size_t number = 0; number < records.size(); ++number)
    {
        const auto [total, runs] = seen[number];
        if (total->records > 1 && total->errors.code == CL_SUCCESS && total->errors.value == total->reported &&
            !records[number]->_has_moved)
        {
            records[number]->note_checked(runs);
        }
        else
        {
            remaining.push_back(records[number]);
        }
    }
    return remaining;
}

Status ErrorRecord::read(const Records &records, bool may_report)
{
    std::vector<Reading<State>> readings(records.size());
    std::vector<uint64_t>       runs(records.size());
    std::unique_lock            lock(registry().mutex);
    for (size_t number = 0; number < records.size(); ++number)
    {
        runs[number] = records[number]->_runs;
        readings[number].start(records[number]->_queue->handle.get(), records[number]->state());
    }
    lock.unlock();
    for (Reading<State> &reading : readings)
    {
        reading.wait();
    }

    lock.lock();
    Status status;
    for (size_t number = 0; number < records.size(); ++number)
    {
        ErrorRecord &record    = *records[number];
        const State &state     = readings[number].value;
        const bool   has_error = readings[number].code != CL_SUCCESS || state.errors > record._reported;
        if (has_error && (!may_report || !status))
        {
            continue;
        }
        const bool is_in_own_total = record._is_unchecked && !record._has_moved;
        record.note_checked(runs[number]);
        require(readings[number].code, "clEnqueueReadBuffer");
        if (has_error)
        {
            // A total that is left short only makes later calls read each State.
            record._queue->reported += is_in_own_total ? 1 : 0;
            record._reported = state.errors;
            status           = Status(ErrorKind::InvalidIndex, record._message(state.ordinal, state.index));
        }
    }
    return status;
}
}}} // namespace arm_compute::sheaf::gpu
