#include "src/cpu/gather/GatherRecipe.h"

#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/RepeatedRows.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Up to this many blocks, cutting tiles would cost more than the moves.
constexpr size_t tiny_gather = 32;

/// Shorter rows of one repeated index are moved sooner than they are compared.
constexpr size_t shortest_repeated_row = 8;

bool gather_generally(const GeneralGather &general, const GatherPointers &first, const Run &run)
{
    general.note(run);
    return general.gather(first, run);
}
} // namespace

GatherRecipe::GatherRecipe(const plan::IndexPlan &plan, const plan::TensorDesc *tensors, const CpuTraits &traits)
    : _plan(plan), _nest(plan::loop_nest(plan, tensors[src], tensors[indices], tensors[dst])),
      _strategy(choose(traits, false))
{}

GatherRecipe::GatherStrategy GatherRecipe::choose(const CpuTraits &traits, bool has_declined) const
{
    if (_nest.empty())
        return {};
    const Picker picker(_nest, traits);
    if (picker.kernel && picker.levels == _nest.loops.size() && picker.column.count * picker.row.count <= tiny_gather)
        return picker;
    if (const ShuffleGather shuffles(_nest, traits); shuffles && !has_declined)
        return shuffles;
    if (ColumnGather::suits(picker, traits) && !has_declined)
        return GatherStrategy(std::in_place_type<ColumnGather>, _nest, picker, traits);
    if (DirectGather::suits(_nest, picker, traits))
        return GatherStrategy(std::in_place_type<DirectGather>, _nest, picker, traits);
    return GatherStrategy(std::in_place_type<GeneralGather>, _nest, traits);
}

void GatherRecipe::run_in_full(const Run &run) const
{
    const GatherPointers first{run.data(src), run.data(indices), run.data(dst)};
    const auto *const    few      = std::get_if<Picker>(&_strategy);
    const auto           pick_few = [&] { return few->pick(_nest, first, few->column.count, few->row.count, run); };
    if (!(few != nullptr ? run.alone(pick_few) : gather_unless_repeated(first, run)))
        refuse_first_bad_index(_plan, run.tensors[indices], run.data(indices));
}

bool GatherRecipe::gather_unless_repeated(const GatherPointers &first, const Run &run) const
{
    if (!_nest.empty() && RepeatedRows::may_occur_in(_nest) && _nest.loops[0].count >= shortest_repeated_row)
    {
        const RepeatedRows rows(_nest, run.traits.isa);
        if (rows.may_hold_for(first.indices) && rows.holds_for(first.indices, nullptr, run))
        {
            run.note(Strategy::repeated_indices);
            return gather_generally({rows.as_blocks(), run.traits}, first, run);
        }
    }
    return gather(_strategy, first, run);
}

// NOLINTNEXTLINE(misc-no-recursion): only once.
bool GatherRecipe::gather(const GatherStrategy &strategy, const GatherPointers &first, const Run &run) const
{
    if (const auto *shuffles = std::get_if<ShuffleGather>(&strategy))
        return shuffles->try_gather(_nest, first, run) || gather(choose(run.traits, true), first, run);
    if (const auto *columns = std::get_if<ColumnGather>(&strategy))
        return run.has_room_for(columns->work().scratch) ? columns->gather(_nest, first, run)
                                                         : gather(choose(run.traits, true), first, run);
    if (const auto *direct = std::get_if<DirectGather>(&strategy))
        return direct->gather(_nest, first, run);
    if (const auto *general = std::get_if<GeneralGather>(&strategy))
        return gather_generally(*general, first, run);
    return all_indices_valid(plan::index_nest(_plan, run.tensors[indices]), first.indices, run);
}
}}} // namespace arm_compute::sheaf::cpu
