/// \file
/// How a bad index gets from the device to whoever asks first. The device counts the errors of a function in its State,
/// and the host counts those that it has reported. Nothing is ever reset, so asking cannot disturb a run in flight.
/// Both also keep a total for each queue. While those agree, one read clears all the functions that have run on it.
#pragma once

#include "arm_compute/core/Error.h"
#include "src/gpu/cl/Api.h"
#include "src/gpu/cl/RecipeWriter.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// One function's State. It outlives the function until its last run has been looked at.
class ErrorRecord : public std::enable_shared_from_this<ErrorRecord>
{
public:
    ErrorRecord(cl_context context, BadIndexMessage message);

    cl_mem   state() const { return _state.get(); }
    uint32_t reported() const { return _reported; }

    /// The device's total for the queue of begin_run().
    cl_mem errors_in_queue() const;

    /// Orders what comes next in `queue` after the last run, if that went to another queue. Runs share their State and
    /// their workspace.
    void begin_run(cl_command_queue queue);

    /// Call once the whole run is in the queue.
    void end_run();

    /// Waits for the last run, of which there must be one, and returns the State.
    State read_state() const;

    /// Makes take() answer for the function's earlier configurations too, and for them first. The next run
    /// follows their last.
    void succeed(ErrorRecord &earlier);

    /// Waits for this record's runs, and reports its error.
    Status take();

    /// Waits for the runs of all records that could hold an error, and reports that of the first to have run.
    static Status take_earliest();

private:
    struct Queue;
    struct Registry;
    using Records = std::vector<std::shared_ptr<ErrorRecord>>;

    static Registry &registry();
    static Records   unchecked_after_totals();
    static Status    read(const Records &records, bool may_report);
    static void      forget_clean_orphans();

    void use_queue(cl_command_queue queue);
    void note_checked(uint64_t runs);

    Owned<cl_mem>                           _state;
    BadIndexMessage                         _message;
    std::atomic<uint32_t>                   _reported{0};
    std::vector<std::weak_ptr<ErrorRecord>> _earlier; ///< The registry keeps those that may still hold an error.
    bool _is_cut_short = false;                       ///< A run has begun, and finish_run has not followed.

    // One lock, which nobody holds while waiting, guards these in all records.
    std::shared_ptr<Queue> _queue;
    uint64_t               _runs         = 0;
    bool                   _is_unchecked = false;
    bool                   _has_moved    = false; ///< Its unchecked runs may be in the total of another queue.
};
}}} // namespace arm_compute::sheaf::gpu
