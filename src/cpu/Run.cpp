#include "src/cpu/Run.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Work cut into pieces. Each is a task, which leaves the balance to the host, unless it needs workspace. Then there is
/// a task for each worker, which owns its scratch and takes pieces until none is left. So no task needs a thread's id.
struct Run::Sharing
{
    static void run_task(void *state, size_t task)
    {
        Sharing &self = *static_cast<Sharing *>(state);
        if (self.work.scratch == 0)
            self.run_piece(task, nullptr);
        else if (self.work.scratch <= stack_scratch)
            self.run_piece_on_stack(task);
        else
        {
            for (size_t piece = task; piece < self.pieces;
                 piece        = self.next_piece.fetch_add(1, std::memory_order_relaxed))
                self.run_piece(piece, self.workspace + task * in_whole_lines(self.work.scratch));
        }
    }

    [[gnu::noinline]] void run_piece_on_stack(size_t piece)
    {
        alignas(cache_line) uint8_t scratch[stack_scratch];
        run_piece(piece, scratch);
    }

    void run_piece(size_t piece, uint8_t *scratch)
    {
        const auto first_step = [this](size_t number)
        { return work.steps / pieces * number + work.steps % pieces * number / pieces; };
        if (!has_stopped.load(std::memory_order_relaxed) &&
            !call(body, first_step(piece), first_step(piece + 1), scratch))
            has_stopped.store(true, std::memory_order_relaxed);
    }

    const Work         &work;
    size_t              pieces;
    uint8_t            *workspace;
    const void         *body;
    ErasedBody         *call;
    std::atomic<size_t> next_piece;
    std::atomic<bool>   has_stopped{false};
};

bool Run::share_erased(const Work &work, const void *body, ErasedBody *call) const
{
    // More pieces even out cores of different speeds, but each has a cost of starting.
    constexpr size_t most_pieces_per_worker = 8;

    const bool   needs_workspace = work.scratch > stack_scratch;
    const size_t used =
        std::min(workers_for(work), needs_workspace ? (room() - cache_line) / in_whole_lines(work.scratch) : SIZE_MAX);
    const size_t pieces =
        used == 1 ? 1 : used * std::min(std::min(pieces_worth(work), work.steps) / used, most_pieces_per_worker);
    Sharing sharing{work, pieces, free_line(), body, call, {used}};
    if (used > 1 || _hands_over_all)
        _context.parallel_for(_context.host, needs_workspace ? used : pieces, Sharing::run_task, &sharing);
    else
        Sharing::run_task(&sharing, 0);
    return !sharing.has_stopped.load(std::memory_order_relaxed);
}

void Run::require_room_for(size_t scratch, const plan::Reporter &report) const
{
    if (!has_room_for(scratch))
    {
        report.refuse({"the workspace has ", _taken + room(), " bytes, but this call needs at least ",
                       saturating_add(_taken, workspace_for(scratch)), ": see workspace_bytes()"},
                      ErrorKind::InvalidMemory);
    }
}

uint8_t *Run::take(size_t bytes)
{
    if (workspace_for(bytes) > room())
        return nullptr;
    uint8_t *const memory = free_line();
    _taken += workspace_for(bytes);
    return memory;
}

uint8_t *Run::free_line() const
{
    uint8_t *const first = static_cast<uint8_t *>(_context.workspace) + _taken;
    return room() < cache_line ? nullptr : first + (0 - reinterpret_cast<uintptr_t>(first)) % cache_line;
}
}}} // namespace arm_compute::sheaf::cpu
