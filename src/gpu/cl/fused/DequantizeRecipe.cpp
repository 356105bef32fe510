#include "src/gpu/cl/Indices.h"
#include "src/gpu/cl/RecipeWriter.h"
#include "src/gpu/cl/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
/// The quads of a row, and then the indices. In the table, the loop counts values and the axis counts rows.
plan::LoopNest nest_of(const Recipe &recipe, const plan::LookupPlan &plan)
{
    const Strides &in_indices = recipe.info(Lookup::indices)->strides_in_bytes();
    const Strides &in_dst     = recipe.info(Lookup::dst)->strides_in_bytes();

    plan::LoopNest nest;
    nest.block = QUAD * sizeof(float);
    nest.axes.push_back({plan.rows(), 1, plan.policy(0)});
    nest.loops.push_back(plan::Loop{plan.width(), 1, 0, in_dst[0]}.in_groups_of(QUAD));
    for (size_t dim = 0; dim < plan.index_shape.rank(); ++dim)
    {
        plan::add_outer_loop(nest.loops, {plan.index_shape.extent(dim), 0, in_indices[dim], in_dst[dim + 1]});
    }
    return nest;
}

void write_dequantize(Recipe &recipe, const plan::LookupPlan &plan)
{
    const TableArgs      table = table_args(recipe, plan);
    const plan::LoopNest nest  = nest_of(recipe, plan);
    const Indices        indexer(recipe, plan, nest, Lookup::indices, Family::Check);
    const Program        decoder{Family::Dequantize, DataType::UNKNOWN, 0, false, plan.table.format};
    recipe.may_use(decoder);
    if (nest.empty())
    {
        indexer.check();
    }
    else
    {
        Arrays               arrays{};
        const DequantizeArgs args{sweep_of({recipe, nest, origin_of(recipe, {}, Lookup::indices, Lookup::dst)}, arrays),
                                  indexer.indexing(), table, format_of(plan.dst.data_type),
                                  matrix_of(recipe, Lookup::dst).step};
        recipe.strategy.name = "dequantize_rows";
        recipe.launch(
            decoder, "dequantize_rows", work_of(args.sweep), args, arrays,
            {Argument::State, Lookup::codes, Lookup::scales, Lookup::zero_points, Lookup::indices, Lookup::dst});
    }
    indexer.finish_run();
}
} // namespace

RecipeWriter writer_of(const plan::LookupPlan &plan)
{
    constexpr auto declared = plan::LookupPlan::parameters();
    return {plan.report,
            {{{declared[0]}, {declared[1]}, {declared[2]}, {declared[3]}, {declared[4], plan.dst}}},
            [plan](Recipe &recipe) { write_dequantize(recipe, plan); },
            bad_index_message_of(plan)};
}
}}} // namespace arm_compute::sheaf::gpu
