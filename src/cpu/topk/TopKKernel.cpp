#include "src/cpu/topk/TopKKernel.h"

#include "src/cpu/Odometer.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
void TopKKernel::configure(const plan::TopKPlan &plan, const plan::RowNest &nest)
{
    constexpr size_t most_rows_surveyed_apart = 15;
    constexpr size_t work_per_winner          = 256;

    const Problem problem = problem_of(plan, nest);
    Layout        scratch;
    _selector.configure(problem, scratch);
    _scratch_bytes = scratch.size();
    _rows_across   = problem.across.count;

    const size_t      width  = _selector.width();
    const plan::Loop &across = problem.across;
    _tiles                   = {};
    _tiles.push_back(
        {(across.count - 1) / width + 1, across.table * width, across.index * width, across.stream * width});
    for (size_t level = 1; level < nest.rows.size(); ++level)
    {
        _tiles.push_back(nest.rows[level]);
    }
    const size_t tiles = plan::iterations(_tiles);
    _most_slots        = tiles;

    const RowSelector &rows = _selector.row_selector();
    _bests.resize(width == 1 && tiles <= most_rows_surveyed_apart ? tiles * rows.survey_bytes() : 0);
    if (!_bests.empty())
    {
        _most_slots = tiles * rows.blocks();
        // One piece for each thread, so that a thread finds its part of the row in its own cache next time.
        _survey.set_range(_most_slots, rows.block_bytes(), IScheduler::StrategyHint::STATIC);
    }
    set_range(tiles, width * (problem.length * problem.kind.size + problem.k * work_per_winner));
    reserve_workspace();
}

void TopKKernel::reserve_workspace()
{
    _workspace.reserve(std::clamp<size_t>(Scheduler::get().num_threads(), 1, _most_slots), _scratch_bytes);
}

void TopKKernel::select(Row first)
{
    _first = first;
    reserve_workspace();
    if (!_bests.empty())
    {
        _survey.schedule();
    }
    schedule();
}

void TopKKernel::Survey::run_steps(size_t begin, size_t end, const ThreadInfo &info)
{
    const Workspace::Loan scratch(_owner._workspace, info.thread_id);
    const RowSelector    &rows   = _owner._selector.row_selector();
    const size_t          blocks = rows.blocks();
    Odometer              at(_owner._tiles, begin / blocks);
    for (; begin < end; at.next())
    {
        const size_t first = begin % blocks;
        const size_t count = std::min(blocks - first, end - begin);
        rows.survey(&_owner._bests[begin / blocks * rows.survey_bytes()], _owner._first.src + at.table, first, count,
                    scratch.memory());
        begin += count;
    }
}

void TopKKernel::run_steps(size_t begin, size_t end, const ThreadInfo &info)
{
    const Workspace::Loan scratch(_workspace, info.thread_id);
    const size_t          width = _selector.width();
    TileSelector::Piece   piece{scratch.memory()};
    Odometer              at(_tiles, begin);
    for (size_t tile = begin; tile < end; ++tile, at.next())
    {
        _selector.run(_first.moved(at.table, at.stream, at.index),
                      std::min(width, _rows_across - at.counter(0) * width),
                      _bests.empty() ? nullptr : &_bests[tile * _selector.row_selector().survey_bytes()], piece);
    }
}
}}} // namespace arm_compute::sheaf::cpu
