#include "src/cpu/scatter/ScatterRecipe.h"

#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/RepeatedRows.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t src = 0, updates = 1, indices = 2, dst = 3;

template <typename ScatterStrategy>
size_t workspace_of(const ScatterStrategy &strategy, const plan::LoopNest &nest, const Resources &resources)
{
    if (const auto *general = std::get_if<GeneralScatter>(&strategy))
        return general->workspace_bytes(nest, resources);
    const auto *sums = std::get_if<WideSums>(&strategy);
    return sums == nullptr ? 0 : sums->workspace_bytes(resources);
}
} // namespace

[[gnu::flatten]] ScatterRecipe::ScatterRecipe(const plan::ScatterPlan &plan, const plan::TensorDesc *tensors,
                                              const CpuTraits &traits)
    : _plan(plan), _nest(plan::loop_nest(plan, tensors[dst], tensors[indices], tensors[updates])),
      _strategy(choose(_nest, tensors[dst], traits.isa))
{}

ScatterRecipe::ScatterStrategy ScatterRecipe::choose(const plan::LoopNest &nest, const plan::TensorDesc &table,
                                                     Isa isa) const
{
    // In an empty dst, no index has a position.
    if (nest.empty() || table.span == 0)
        return {};
    if (_plan.function == ScatterFunction::Mean || _plan.wide_sums)
        return ScatterStrategy(std::in_place_type<WideSums>, _plan, nest, isa);
    if (FewBlocks::suits(_plan, nest))
        return ScatterStrategy(std::in_place_type<FewBlocks>, _plan, isa);
    return ScatterStrategy(std::in_place_type<GeneralScatter>, _plan, nest, table.is_dense() ? table.span : 0, isa);
}

bool ScatterRecipe::rows_may_repeat() const
{
    return (std::holds_alternative<GeneralScatter>(_strategy) || std::holds_alternative<WideSums>(_strategy)) &&
           RepeatedRows::may_occur_in(_nest);
}

size_t ScatterRecipe::workspace_bytes(const Resources &resources) const
{
    const size_t usual = workspace_of(_strategy, _nest, resources);
    if (!rows_may_repeat())
        return usual;
    const RepeatedRows   rows(_nest, resources.traits.isa);
    const plan::LoopNest nest = rows.as_packed_blocks();
    const size_t of_rows = workspace_of(choose(nest, resources.tensors[dst], resources.traits.isa), nest, resources);
    return std::max(usual, saturating_add(of_rows, Resources::workspace_for(rows.packed_bytes())));
}

void ScatterRecipe::run(Run &run) const
{
    const ScatterPointers first{run.data(dst), run.data(indices), run.data(updates)};
    bool                  is_valid = false;
    if (run.data(src) == first.table && !_plan.zero_initialization)
    {
        const auto *const few = std::get_if<FewBlocks>(&_strategy);
        is_valid =
            few != nullptr ? few->scatter(_nest, first, nullptr, run) : scatter_unless_repeated(first, nullptr, run);
    }
    else
    {
        const InitDst init(_plan.zero_initialization ? nullptr : run.data(src), run.tensors[src], first.table,
                           run.tensors[dst], run.traits);
        is_valid = scatter_unless_repeated(first, &init, run);
    }
    if (!is_valid)
        refuse_first_bad_index(_plan, run.tensors[indices], first.indices);
}

[[gnu::noinline]] bool ScatterRecipe::scatter_unless_repeated(const ScatterPointers &first, const InitDst *init,
                                                              Run &run) const
{
    if (!rows_may_repeat())
        return scatter(_strategy, _nest, first, init, run);
    const RepeatedRows rows(_nest, run.traits.isa);
    if (!rows.may_hold_for(first.indices))
        return scatter(_strategy, _nest, first, init, run);

    uint8_t *const packed = run.room() >= workspace_bytes(run) ? run.take(rows.packed_bytes()) : nullptr;
    if (!rows.holds_for(first.indices, packed, run))
    {
        run.give_back_all();
        return scatter(_strategy, _nest, first, init, run);
    }
    run.note(Strategy::repeated_indices);
    const plan::LoopNest nest = packed != nullptr ? rows.as_packed_blocks() : rows.as_blocks();
    return scatter(choose(nest, run.tensors[dst], run.traits.isa), nest,
                   {first.table, packed != nullptr ? packed : first.indices, first.stream}, init, run);
}

bool ScatterRecipe::scatter(const ScatterStrategy &strategy, const plan::LoopNest &nest, const ScatterPointers &first,
                            const InitDst *init, Run &run) const
{
    if (const auto *few = std::get_if<FewBlocks>(&strategy))
        return few->scatter(nest, first, init, run);
    if (std::holds_alternative<std::monostate>(strategy))
    {
        const bool is_valid = all_indices_valid(plan::index_nest(_plan, run.tensors[indices]), first.indices, run);
        if (is_valid && init != nullptr)
            init->copy_all(run);
        return is_valid;
    }
    if (run.data(src) == first.table && !all_indices_valid(nest, first.indices, run))
        return false;
    if (const auto *general = std::get_if<GeneralScatter>(&strategy))
        return general->scatter(nest, first, init, run);
    const auto &sums = std::get<WideSums>(strategy);
    run.require_room_for(sums.least_scratch(run), _plan.report);
    return sums.scatter(nest, first, init, run);
}
}}} // namespace arm_compute::sheaf::cpu
