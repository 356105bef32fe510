#include "src/gpu/cl/Sweeps.h"
#include "src/gpu/cl/Task.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument src     = Argument::Operand0;
constexpr Argument indices = Argument::Operand1;
constexpr Argument dst     = Argument::Operand2;

void write_gather(Recipe &recipe, const plan::IndexPlan &plan)
{
    recipe.may_use({Family::Gather});
    const plan::LoopNest nest = plan::loop_nest(plan, *recipe.info(src), *recipe.info(indices), *recipe.info(dst));
    if (!nest.empty())
    {
        gather_into(recipe, nest, job_of(plan, nest), src, indices, dst);
    }
    record_bad_index(recipe, plan, indices, nest.empty() ? Resolved::NotYet : Resolved::Already);
}
} // namespace

Task task_of(const plan::IndexPlan &plan)
{
    const auto kept = std::make_shared<const plan::IndexPlan>(plan);
    return {plan.report,
            {{{"src"}, {"indices"}, {"dst", plan::Role::Output, plan.dst}}},
            [kept](Recipe &recipe) { write_gather(recipe, *kept); },
            kept};
}
}}} // namespace arm_compute::sheaf::gpu
