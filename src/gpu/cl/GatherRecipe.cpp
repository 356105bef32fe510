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

/// For gather_16: if the blocks are many, and of a few aligned pieces, cuts each down to its first piece and returns
/// how many it had. Otherwise returns 1.
size_t split_short_rows(Nest &nest)
{
    constexpr size_t most_pieces = 2 * STEPS;

    const size_t pieces = nest.block / MOVE_BYTES;
    if ((nest.block | nest.grain) % MOVE_BYTES != 0 || pieces > most_pieces || nest.iterations() < nest.enough_items ||
        nest.loops[0].count < STEPS * nest.warp)
    {
        return 1;
    }
    nest.block = MOVE_BYTES;
    nest.enough_items /= pieces;
    return pieces;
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
        Nest             blocks(recipe, nest, origin_of(recipe, src, indices, dst));
        const size_t     pieces = split_short_rows(blocks);
        Arrays           arrays = indexer.arrays();
        const GatherArgs args{sweep_of(blocks, arrays), indexer.indexing(), count_of(pieces)};
        const char      *kernel = pieces == 1 ? kernel_for(args.sweep) : "gather_16";
        recipe.strategy.name    = kernel;
        recipe.launch(indexer.program(), kernel, {args.sweep.items * pieces, args.sweep.steps}, args, arrays,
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
