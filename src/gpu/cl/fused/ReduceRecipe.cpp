/// \file
/// GatherReduce checks its lists, sorts the picks if ids group them, and then reduces one window after another.
#include "src/gpu/cl/BlockList.h"
#include "src/gpu/cl/Indices.h"
#include "src/gpu/cl/RecipeWriter.h"
#include "src/gpu/cl/fused/Tables.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument segment_list{Argument::Operand, plan::LookupPlan::segments_at};
constexpr Argument weights{Argument::Operand, plan::LookupPlan::weights_at};
constexpr Argument winners{Argument::Operand, plan::LookupPlan::winners_at};
constexpr Argument carries[] = {{Argument::Workspace, 3}, {Argument::Workspace, 4}};
constexpr Argument found_offsets{Argument::Workspace, 5};

constexpr Program checker{Family::Picks};
constexpr Program sorter{Family::Scatter};

/// How many offsets or ids there are.
size_t entries_of(const plan::SegmentPlan &plan)
{
    return plan.grouping == SegmentForm::Offsets ? plan.segments() + 1
           : plan.grouping == SegmentForm::Ids   ? plan.picks()
                                                 : 0;
}

class SegmentReduction
{
public:
    SegmentReduction(Recipe &recipe, const plan::SegmentPlan &plan)
        : _recipe(recipe), _plan(plan),
          _row_length(plan.grouping == SegmentForm::Rows ? plan.index_shape.extent(0) : 0),
          _reducer{Family::Reduce, DataType::UNKNOWN, 0,
                   plan.function == ScatterFunction::Add || plan.function == ScatterFunction::Mean, plan.table.format}
    {
        recipe.require_countable(plan.picks(), "picks");
        recipe.require_countable(plan.segments(), "segments");
        _args.table      = table_args(recipe, plan);
        _args.indexing   = indexing_of(plan.index_type, plan.out_of_range, plan.negative_indices, plan.rows());
        _args.indices    = by_pick(Lookup::indices);
        _args.weights    = by_pick(weights);
        _args.dst        = matrix_of(recipe, Lookup::dst);
        _args.winners    = matrix_of(recipe, winners);
        _args.dst_format = format_of(plan.dst.data_type);
        _args.function   = static_cast<Word>(plan.function);
        _args.row_length = _row_length;
        _args.segments   = {plan.segments(), plan.picks(), matrix_of(recipe, segment_list), 0, 0};
        if (plan.grouping != SegmentForm::Rows)
        {
            _args.segments.size      = plan::size_of(plan.segment_type);
            _args.segments.is_signed = plan::has_sign(plan.segment_type);
        }
    }

    void write()
    {
        const bool has_ids = _plan.grouping == SegmentForm::Ids;
        _recipe.may_use(checker);
        _recipe.may_use(_reducer);
        if (has_ids)
        {
            _recipe.may_use(sorter);
        }

        const bool      checks_indices = _recipe.info(Lookup::indices) != nullptr && _plan.can_fail();
        const CheckArgs check{_args.segments,
                              _args.indexing,
                              _args.indices,
                              count_of(_row_length),
                              has_ids,
                              entries_of(_plan),
                              entries_of(_plan) + (checks_indices ? _plan.picks() : 0)};
        const bool      lists_ids = has_ids && !BlockList::suits_one_group(_plan.picks());
        if (check.items != 0)
        {
            _recipe.launch(
                checker, "check_picks", {check.items, 1}, check, {},
                {Argument::State, segment_list, Lookup::indices, lists_ids ? id_list().reserve(0) : Argument()});
        }
        if (_plan.segments() != 0 && _plan.width() != 0)
        {
            _recipe.strategy.name = has_ids ? "sort+reduce_segments" : "reduce_segments";
            if (has_ids && _plan.picks() != 0)
            {
                reduce_by_ids(lists_ids);
            }
            else
            {
                reduce(has_ids ? Argument() : segment_list, {});
            }
        }
        if (check.items != 0)
        {
            _recipe.launch(
                checker, "finish_picks", {1, 1}, check, {},
                {Argument::State, segment_list, Lookup::indices, Argument::Reported, Argument::ErrorsInQueue});
        }
    }

private:
    /// An operand with one element for each pick, to be addressed by (segment, pick). The row stride may wrap around.
    Matrix by_pick(Argument operand) const
    {
        Matrix matrix = matrix_of(_recipe, operand);
        matrix.row    = _plan.grouping == SegmentForm::Rows ? matrix.row - _row_length * matrix.step : 0;
        return matrix;
    }

    /// The ids are sorted as the indices of a scatter are, with the number of a pick in place of its update.
    BlockList id_list() const
    {
        plan::LoopNest picks;
        picks.block = 1;
        picks.loops.push_back({_plan.picks(), 0, _args.segments.list.step, 1});
        const Indexing ids = indexing_of(_plan.segment_type, OutOfRange::Ignore, false, _plan.segments());
        const Nest     blocks(_recipe, picks, origin_of(_recipe, {}, segment_list, {}));
        return {_recipe, sorter, segment_list, ids, {}, blocks, IF_INDICES_ARE_GOOD, 0, _plan.segments()};
    }

    void reduce_by_ids(bool are_listed)
    {
        const Argument sorted = are_listed ? id_list().sort() : id_list().list_and_sort();

        _args.segments.list = {0, 0, sizeof(uint32_t)};
        _args.segments.size = sizeof(uint32_t);
        _recipe.reserve(found_offsets, _plan.segments() + 1, sizeof(uint32_t));
        _recipe.launch(checker, "find_offsets", {_plan.segments() + 1, bit_width(_plan.picks())}, _args.segments, {},
                       {Argument::State, sorted, found_offsets});
        reduce(found_offsets, sorted);
    }

    /// reduce.cl explains the windows. Rows of indices have a known length, and need them only if that is great.
    void reduce(Argument offsets, Argument sorted)
    {
        const size_t quads      = divide_up(_plan.width(), QUAD);
        const size_t path       = _plan.picks() + _plan.segments();
        const bool   is_bounded = _plan.grouping == SegmentForm::Rows && _row_length < most_serial_steps;
        const size_t window = is_bounded ? path : std::min(most_serial_steps, divide_up(most_steps_per_launch, quads));
        if (window < path)
        {
            _recipe.reserve(carries[0], quads, CARRY_BYTES);
            _recipe.reserve(carries[1], quads, CARRY_BYTES);
        }
        // The first segment of a launch is the last of the one before, which may be finished.
        _args.quads = count_of(quads);
        _args.items = std::min(_plan.segments(), window + 1) * quads;
        for (size_t number = 0; number * window < path; ++number)
        {
            _args.window_begin = number * window;
            _args.window_end   = std::min(path, (number + 1) * window);
            _recipe.launch(_reducer, "reduce_segments", {_args.items, is_bounded ? _row_length + 1 : 1}, _args, {},
                           {Argument::State, Lookup::codes, Lookup::scales, Lookup::zero_points, Lookup::indices,
                            offsets, sorted, weights, Lookup::dst, winners, carries[number % 2],
                            carries[1 - number % 2]});
        }
    }

    Recipe                  &_recipe;
    const plan::SegmentPlan &_plan;
    size_t                   _row_length; ///< Of rank-2 indices, or 0.
    Program                  _reducer;
    ReduceArgs               _args{};
};

/// picks.cl numbers the offsets or ids first.
std::string message_of(const plan::SegmentPlan &plan, uint64_t number, uint64_t value)
{
    if (number >= entries_of(plan))
    {
        return plan.bad_index_message(number - entries_of(plan), value);
    }
    return plan.grouping == SegmentForm::Ids ? plan.bad_id_message(number, value)
                                             : plan.bad_offset_message(number, value);
}
} // namespace

RecipeWriter writer_of(const plan::SegmentPlan &plan)
{
    constexpr auto declared = plan::SegmentPlan::parameters();
    const auto     message  = [plan](uint64_t number, uint64_t value) { return message_of(plan, number, value); };
    return {plan.report,
            {{{declared[0]},
              {declared[1]},
              {declared[2]},
              {declared[3]},
              {declared[4], plan.dst},
              {declared[5]},
              {declared[6]},
              {declared[7], plan.winners}}},
            [plan](Recipe &recipe) { SegmentReduction(recipe, plan).write(); },
            plan.can_fail() || plan.grouping != SegmentForm::Rows ? BadIndexMessage(message) : nullptr};
}
}}} // namespace arm_compute::sheaf::gpu
