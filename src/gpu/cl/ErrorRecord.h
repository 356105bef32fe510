/// \file
/// How a bad index gets from the device to whoever asks first. The device counts the errors of a function in its State,
/// and the host counts those that it has reported. Nothing is ever reset, so asking cannot disturb a run in flight.
#pragma once

#include "arm_compute/core/Error.h"
#include "src/gpu/cl/Api.h"
#include "src/plan/IndexPlan.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// One function's State. It outlives the function until its last run has been looked at.
class ErrorRecord : public std::enable_shared_from_this<ErrorRecord>
{
public:
    /// `plan` is null if no index can be bad.
    ErrorRecord(cl_context context, std::shared_ptr<const plan::IndexPlan> plan);

    cl_mem   state() const { return _state.get(); }
    uint32_t reported() const { return _reported; }

    /// Call once a run is in the queue.
    void note_run(cl_command_queue queue);

    /// Orders what comes next in `queue` after the last run, if that went to another queue. Runs share their State and
    /// their workspace.
    void follow_last_run(cl_command_queue queue) const;

    /// Makes take() answer for the function's earlier configurations too, and for them first. The next run
    /// follows their last.
    void succeed(ErrorRecord &earlier);

    /// Waits for this record's runs, and reports its error.
    Status take();

    /// Waits for the runs of all records that could hold an error, and reports that of the first to have run.
    static Status take_earliest();

private:
    struct Reading;
    using Records = std::vector<std::shared_ptr<ErrorRecord>>;

    void          use_queue(cl_command_queue queue);
    static Status read(const Records &records, bool may_report);
    static void   forget_clean_orphans();

    Owned<cl_mem>                           _state;
    std::shared_ptr<const plan::IndexPlan>  _plan;
    std::atomic<uint32_t>                   _reported{0};
    std::vector<std::weak_ptr<ErrorRecord>> _earlier; ///< The registry keeps those that may still hold an error.

    // One lock, which nobody holds while waiting, guards these in all records.
    Owned<cl_command_queue> _queue;
    uint64_t                _runs         = 0;
    bool                    _is_unchecked = false;
};
}}} // namespace arm_compute::sheaf::gpu
