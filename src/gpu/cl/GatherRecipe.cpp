#include "src/gpu/cl/Indices.h"
#include "src/gpu/cl/RecipeWriter.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument src{Argument::Operand, 0};
constexpr Argument indices{Argument::Operand, 1};
constexpr Argument dst{Argument::Operand, 2};

const char *kernel_for(const Sweep &sweep)
{
    constexpr const char *by_size[] = {"gather_1", "gather_2", "gather_4", "gather_8", "gather_16"};
    if (sweep.last_piece != sweep.piece || sweep.grain % sweep.piece != 0)
    {
        return "gather_unaligned";
    }
    return sweep.piece == MOVE_BYTES && sweep.along.index == 0 ? "gather_rows" : by_size[bit_width(sweep.piece) - 1];
}

void write_gather(Recipe &recipe, const plan::IndexPlan &plan)
{
    const plan::LoopNest nest = plan::loop_nest(plan, *recipe.info(src), *recipe.info(indices), *recipe.info(dst));
    const Indices        indexer(recipe, plan, nest, indices, Family::Gather);
    if (nest.empty())
    {
        indexer.check();
    }
    else
    {
        Arrays          arrays = indexer.arrays();
        const IndexArgs args{sweep_of({recipe, nest, origin_of(recipe, src, indices, dst)}, arrays), indexer.indexing(),
                             0};
        const char     *kernel = kernel_for(args.sweep);
        recipe.strategy.name   = kernel;
        recipe.launch(indexer.program(), kernel, work_of(args.sweep), args, arrays,
                      {Argument::State, src, indices, dst});
    }
    indexer.finish_run();
}
} // namespace

RecipeWriter writer_of(const plan::IndexPlan &plan)
{
    constexpr auto declared = plan::IndexPlan::parameters();
    return {plan.report,
            {{{declared[0]}, {declared[1]}, {declared[2], plan.dst}}},
            [plan](Recipe &recipe) { write_gather(recipe, plan); },
            bad_index_message_of(plan)};
}
}}} // namespace arm_compute::sheaf::gpu
