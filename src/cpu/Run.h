/// \file
/// A recipe is immutable, so whatever belongs to one call of it is here: tensors, threads and scratch memory.
#pragma once

#include "arm_compute/core/Context.h"
#include "src/core/Saturating.h"
#include "src/cpu/CpuTraits.h"
#include "src/cpu/Strategy.h"
#include "src/plan/MemoryRules.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Independent steps, which may run in any order or at once.
struct Work
{
    size_t steps;       ///< At least 1.
    size_t cost;        ///< Of a step. See CpuTraits::work_worth_a_thread.
    size_t scratch = 0; ///< The bytes that each worker needs.
};

/// What a call has to work with. This much is known before it has memory.
struct Resources
{
    /// Scratch up to this size is on the worker's stack, so that most calls need no workspace.
    static constexpr size_t stack_scratch = size_t{16} << 10U;

    const plan::TensorDesc *tensors; ///< In the order of the plan's parameters().
    const CpuTraits        &traits;
    size_t                  workers; ///< At least 1.

    size_t pieces_worth(const Work &work) const
    {
        return saturating_multiply(work.steps, work.cost) / traits.work_worth_a_thread;
    }
    size_t workers_for(const Work &work) const
    {
        return workers == 1 || work.steps == 1
                   ? 1
                   : std::clamp<size_t>(pieces_worth(work), 1, std::min(workers, work.steps));
    }

    /// The workspace that Run::share() takes for this work, and that Run::take() takes for these bytes.
    size_t workspace_for(const Work &work) const
    {
        return work.scratch <= stack_scratch
                   ? 0
                   : workspace_for(saturating_multiply(workers_for(work), in_whole_lines(work.scratch)));
    }
    static size_t workspace_for(size_t bytes)
    {
        return bytes == 0 ? 0 : saturating_add(in_whole_lines(bytes), cache_line);
    }

    static size_t in_whole_lines(size_t bytes) { return saturating_add(bytes, (0 - bytes) % cache_line); }
};

/// One call in progress, on its caller's stack.
class Run : public Resources
{
public:
    /// With `hands_over_all`, even work for one thread goes through the context's parallel_for.
    Run(const plan::TensorDesc *descs, const plan::Place *starts, const CpuTraits &machine, const op::Context &context,
        bool hands_over_all = false)
        : Resources{descs, machine, context.parallel_for == nullptr ? 1 : std::max(context.workers, 1U)},
          _starts(starts), _context(context), _hands_over_all(hands_over_all)
    {}

    /// The first element of a tensor, or null if it is left out.
    uint8_t *data(size_t tensor) const
    {
        return reinterpret_cast<uint8_t *>(_starts[tensor].address); // NOLINT(performance-no-int-to-ptr)
    }

    /// Calls `body(begin, end, scratch)` on ranges that cover the steps. Scratch is dirty, and starts a cache line.
    /// The body must not throw, since a host's threads may not survive that. It returns false to stop all, as this
    /// then does. With too little workspace there are fewer workers, but it must have room for one.
    template <typename Body>
    bool share(const Work &work, const Body &body) const
    {
        if (work.scratch == 0 && !_hands_over_all && workers_for(work) == 1)
            return body(size_t{0}, work.steps, static_cast<uint8_t *>(nullptr));
        return share_erased(work, &body, [](const void *erased, size_t begin, size_t end, uint8_t *scratch) -> bool
                            { return (*static_cast<const Body *>(erased))(begin, end, scratch); });
    }

    /// share() for work that is too small to cut.
    template <typename Body>
    bool alone(const Body &body) const
    {
        return _hands_over_all ? share({1, 0}, [body](auto... /*range*/) { return body(); }) : body();
    }

    bool hands_over_all() const { return _hands_over_all; }

    /// Whether one worker can have this much scratch.
    bool has_room_for(size_t scratch) const { return scratch <= stack_scratch || workspace_for(scratch) <= room(); }

    /// Refuses the call unless has_room_for(scratch).
    void require_room_for(size_t scratch, const plan::Reporter &report) const;

    /// The bytes of workspace that are left.
    size_t room() const { return _context.workspace == nullptr ? 0 : _context.workspace_bytes - _taken; }

    /// Workspace for the rest of the run, at the start of a cache line. Null if there is too little.
    uint8_t *take(size_t bytes);
    void     give_back_all() { _taken = 0; }

    /// Any worker may call this.
    void note(Strategy strategy) const
    {
        const Strategies bit = Strategies{1} << static_cast<unsigned int>(strategy);
        if ((strategies() & bit) == 0)
            _strategies.fetch_or(bit, std::memory_order_relaxed);
    }
    /// The same before any other, and without an atomic instruction.
    void note_first(Strategy strategy)
    {
        _strategies.store(Strategies{1} << static_cast<unsigned int>(strategy), std::memory_order_relaxed);
    }
    Strategies strategies() const { return _strategies.load(std::memory_order_relaxed); }

private:
    using ErasedBody = bool(const void *body, size_t begin, size_t end, uint8_t *scratch);
    struct Sharing;

    bool     share_erased(const Work &work, const void *body, ErasedBody *call) const;
    uint8_t *free_line() const;

    const plan::Place              *_starts;
    const op::Context              &_context;
    bool                            _hands_over_all;
    size_t                          _taken = 0;
    mutable std::atomic<Strategies> _strategies{0};
};
}}} // namespace arm_compute::sheaf::cpu
