#include "src/cpu/fused/SegmentRecipe.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/fused/IdSort.h"
#include "src/cpu/fused/InPlace.h"
#include "src/cpu/fused/SegmentReducer.h"
#include "src/cpu/index/IndexCheck.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
Work SegmentRecipe::work() const
{
    return {_plan.picks() + _plan.segments(), std::max(_plan.width() * sizeof(float), cache_line)};
}

size_t SegmentRecipe::workspace_bytes(const Resources &resources) const
{
    const size_t bytes = _plan.grouping == SegmentForm::Ids ? IdSort(_plan, resources).best_bytes() : 0;
    return bytes <= Resources::stack_scratch ? 0 : Resources::workspace_for(bytes);
}

void SegmentRecipe::run(Run &run) const
{
    if (_plan.grouping == SegmentForm::Ids)
        run.require_room_for(IdSort(_plan, run).least_bytes(), _plan.report);
    const Picks picks{_plan.picks(), list_at(run, At::indices_at), _indices, list_at(run, At::weights_at)};
    if (reduce_in_place(_plan, picks, run))
        return;

    const Grouping          grouping(_plan, picks, run);
    const plan::TensorDesc &indices  = run.tensors[At::indices_at];
    const bool              is_empty = run.tensors[At::dst_at].span == 0;
    const auto              reduce   = [&](size_t begin, size_t end, uint8_t                */*scratch*/)
    { return reduce_steps(begin, end, grouping, run); };
    if (!is_empty && run.share(work(), reduce))
        return;

    grouping.check_offsets();
    if (indices.is_given && !all_indices_valid(plan::index_nest(_plan, indices), run.data(At::indices_at), run))
        refuse_first_bad_index(_plan, indices, run.data(At::indices_at));
    if (!is_empty)
        _plan.report.refuse({"an index or an offset was bad, and then changed while run() was reading it"},
                            ErrorKind::InvalidIndex);
}

// The search gives cuts in order even if the offsets are not, so each pair of offsets is checked by some worker.
SegmentRecipe::Cut SegmentRecipe::cut_at(size_t step, const Grouping &grouping, size_t workers) const
{
    if (step == 0 || step == work().steps)
        return {step == 0 ? 0 : _plan.segments(), 0};
    size_t segment = 0;
    for (size_t end = _plan.segments(); end - segment > 1;)
    {
        const size_t middle                                        = segment + (end - segment) / 2;
        (grouping.offset(middle) + middle <= step ? segment : end) = middle;
    }

    // A segment has a part for each half of a worker's share that it holds. Parts share no cache line and no block.
    const size_t begin  = grouping.offset(segment);
    const size_t length = grouping.offset(segment + 1) - begin;
    const size_t unit   = std::max<size_t>(block_values(_plan.table.format), decoded_together);
    const size_t units  = _plan.width() / unit;
    const size_t parts  = std::min({length / (work().steps / (2 * workers) + 1), workers, units});
    if (parts < 2)
        return {segment, 0};
    const size_t part = std::min((step - begin - segment) / (length / parts + 1), parts - 1);
    return {segment, units * part / parts * unit};
}

bool SegmentRecipe::reduce_steps(size_t begin, size_t end, const Grouping &grouping, const Run &run) const
{
    const size_t workers = run.workers_for(work());
    const Cut    from    = cut_at(begin, grouping, workers);
    const Cut    to      = cut_at(end, grouping, workers);
    if (to.column != 0)
        run.note(Strategy::by_columns);

    const StandardFloatMode mode;
    const auto reduce = [&](size_t first_segment, size_t end_segment, size_t first_column, size_t end_column)
    {
        for (size_t column = first_column; column < end_column && first_segment < end_segment; column += tile_values)
        {
            SegmentReducer reducer(_plan, grouping, run, {column, std::min(tile_values, end_column - column)});
            for (size_t first = first_segment; first < end_segment; first += window_picks)
            {
                if (!reducer.reduce(first, std::min(window_picks, end_segment - first)))
                    return false;
            }
        }
        return true;
    };
    if (from.segment >= to.segment)
        return from.segment > to.segment || reduce(to.segment, to.segment + 1, from.column, to.column);
    const size_t first_whole = from.segment + (from.column != 0 ? 1 : 0);
    return reduce(from.segment, first_whole, from.column, _plan.width()) &&
           reduce(first_whole, to.segment, 0, _plan.width()) && reduce(to.segment, to.segment + 1, 0, to.column);
}
}}} // namespace arm_compute::sheaf::cpu
