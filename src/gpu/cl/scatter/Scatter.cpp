#include "src/gpu/cl/scatter/Scatter.h"

#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
Scatter::Scatter(Recipe &its_recipe, const plan::ScatterPlan &its_plan, const plan::LoopNest &loop_nest)
    : recipe(its_recipe), plan(its_plan), indexer(recipe, plan, loop_nest, indices, Family::Scatter),
      nest(recipe, loop_nest, origin_of(recipe, dst, indices, updates)),
      element_size(plan::size_of(plan.dst.data_type)),
      reduction{static_cast<Word>(plan.function), plan.include_self, plan::has_sign(plan.dst.data_type)},
      gate((recipe.in_place() || plan.zero_initialization) && plan.can_fail() ? IF_INDICES_ARE_GOOD : 0),
      _last_target(loop_nest.index_reach() - loop_nest.block)
{}

Program Scatter::combiner() const
{
    if (is_update())
    {
        return {Family::Update, DataType::UNKNOWN, indexer.program().plain_index};
    }
    if (has_wide_sums())
    {
        return {Family::WideSums, plan.dst.data_type};
    }
    return {Family::Combine, plan.dst.data_type, 0, plan.function == ScatterFunction::Add};
}

size_t Scatter::last_offset(const Nest &part) const
{
    size_t offset = _last_target;
    for (const Loop &loop : part.loops)
    {
        offset += (loop.count - 1) * loop.strides.table;
    }
    return offset;
}

void Scatter::start_dst() const
{
    const Argument       from = plan.zero_initialization ? Argument() : src;
    const plan::LoopNest all  = plan::copy_nest(*recipe.info(plan.zero_initialization ? dst : src), *recipe.info(dst));
    if (!recipe.in_place() && !all.empty())
    {
        copy(all, from, dst, gate);
    }
}

void Scatter::check_and_start_dst() const
{
    if (gate != 0)
    {
        indexer.check();
    }
    start_dst();
}

void Scatter::fill_with_zeros(Argument workspace, size_t bytes) const
{
    plan::LoopNest all;
    all.block = bytes;
    copy(all, {}, workspace, 0);
}

void Scatter::copy(const plan::LoopNest &loop_nest, Argument from, Argument to, Word copy_gate) const
{
    Arrays          arrays{};
    const IndexArgs args{sweep_of({recipe, loop_nest, origin_of(recipe, from, {}, to)}, arrays), {}, copy_gate};
    const bool      is_aligned = (args.sweep.last_piece | args.sweep.grain) % MOVE_BYTES == 0;
    recipe.launch(indexer.program(), is_aligned ? "copy_aligned" : "copy_unaligned", work_of(args.sweep), args, arrays,
                  {Argument::State, from, to});
}
}}} // namespace arm_compute::sheaf::gpu
