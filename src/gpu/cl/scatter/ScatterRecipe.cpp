#include "src/gpu/cl/RecipeWriter.h"
#include "src/gpu/cl/scatter/Scatter.h"
#include "src/plan/OperandRules.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
void require_arithmetic(const plan::ScatterPlan &plan, const Limits &limits)
{
    if (plan.dst.data_type == DataType::F64 && !limits.has_f64 && !plan::only_selects(plan.function))
    {
        plan.report.refuse({"the device has no F64 arithmetic (cl_khr_fp64), so F64 takes only Update, Max and Min"},
                           ErrorKind::Unsupported);
    }
}

/// Takes the first strategy that suits.
Strategy write_strategy(const Scatter &scatter, bool has_atomics)
{
    if (suits_partition_per_item(scatter))
    {
        scatter.check_and_start_dst();
        return {write_partition_per_item(scatter, scatter.gate), {}};
    }
    if (suits_sort_in_group(scatter))
    {
        return {write_sort_in_group(scatter), {}};
    }
    if (suits_claims(scatter))
    {
        return {write_claims(scatter), {}};
    }
    if (has_atomics && suits_atomics(scatter))
    {
        scatter.check_and_start_dst();
        return {write_atomics(scatter), {}};
    }
    if (suits_repeated_rows(scatter))
    {
        return {write_repeated_rows(scatter), suits_partition_per_group(scatter)
                                                  ? write_partition_per_group(scatter, scatter.gate | IF_ROWS_DIFFER)
                                                  : write_sort_if_rows_differ(scatter)};
    }
    if (suits_partition_per_group(scatter))
    {
        scatter.check_and_start_dst();
        return {write_partition_per_group(scatter, scatter.gate), {}};
    }
    return {write_sort(scatter), {}};
}

void write_scatter(Recipe &recipe, const plan::ScatterPlan &plan)
{
    require_arithmetic(plan, recipe.limits());
    const plan::LoopNest nest = plan::loop_nest(plan, *recipe.info(Scatter::dst), *recipe.info(Scatter::indices),
                                                *recipe.info(Scatter::updates));
    const Scatter        scatter(recipe, plan, nest);
    recipe.may_use(scatter.combiner());
    const bool has_atomics = is_order_free(plan) && recipe.may_use({Family::Atomics, plan.dst.data_type});
    if (nest.empty() || plan.table_shape.total_size() == 0)
    {
        scatter.indexer.check();
        scatter.start_dst();
    }
    else
    {
        recipe.strategy = write_strategy(scatter, has_atomics);
    }
    scatter.indexer.finish_run();
}
} // namespace

RecipeWriter writer_of(const plan::ScatterPlan &plan)
{
    const auto declared = plan.parameters();
    return {plan.report,
            {{{declared[0]},
              {declared[1]},
              {declared[2]},
              {declared[3], plan.dst, plan.function != ScatterFunction::Update}}},
            [plan](Recipe &recipe) { write_scatter(recipe, plan); },
            bad_index_message_of(plan)};
}
}}} // namespace arm_compute::sheaf::gpu
