/// \file
/// The launches of atomic.cl.
#include "src/gpu/cl/scatter/Scatter.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument widened{Argument::Workspace, 0};

constexpr size_t groups_per_unit = 16; ///< The work-groups that keep a compute unit busy, where each has a small table.
constexpr size_t updates_per_cell = 16; ///< What makes a small table worth its clearing and merging.
constexpr size_t cells_per_update = 8;  ///< The most that are widened, so that the cost follows the updates.

bool is_narrow(const Scatter &scatter)
{
    return scatter.element_size < sizeof(uint32_t);
}

size_t update_count(const Scatter &scatter)
{
    return scatter.nest.iterations() * (scatter.nest.block / scatter.element_size);
}

/// The elements from the first of dst to its last, with any padding between them.
size_t cell_count(const Scatter &scatter)
{
    return plan::TensorDesc(*scatter.recipe.info(Scatter::dst)).span / scatter.element_size;
}

Program program_of(const Scatter &scatter)
{
    return {Family::Atomics, scatter.plan.dst.data_type};
}

Nest every_cell(const Scatter &scatter)
{
    const ITensorInfo &dst = *scatter.recipe.info(Scatter::dst);
    return {scatter.recipe, plan::copy_nest(dst, dst), origin_of(scatter.recipe, Scatter::dst, {}, {})};
}

void widen_elements(const Scatter &scatter, bool is_back)
{
    Arrays          arrays{};
    const IndexArgs args{sweep_of(every_cell(scatter), arrays, scatter.element_size), {}, scatter.gate};
    scatter.recipe.launch(program_of(scatter), "widen_elements", work_of(args.sweep), args, arrays,
                          {Argument::State, Scatter::dst, widened, {Argument::Number, is_back}});
}

/// Combines the updates into `words`, which are dst or stand in for it. Returns whether that takes small tables.
bool combine_into(const Scatter &scatter, Argument words)
{
    Recipe &recipe    = scatter.recipe;
    Arrays  arrays    = scatter.indexer.arrays();
    Nest    nest      = scatter.nest;
    nest.origin.table = recipe.origin(words);
    ScatterArgs args{sweep_of(nest, arrays, scatter.element_size),
                     scatter.indexer.indexing(),
                     scatter.gate,
                     scatter.reduction,
                     0,
                     {}};
    const auto  combine_atomically = [&]
    {
        recipe.launch(program_of(scatter), "combine_atomically", work_of(args.sweep), args, arrays,
                      {Argument::State, words, Scatter::indices, Scatter::updates});
    };
    if (!scatter.plan.include_self)
    {
        combine_atomically();
        args.reduction.include_self = 1;
    }

    args.count          = cell_count(scatter);
    const size_t tables = update_count(scatter) / (updates_per_cell * args.count);
    if (args.count > SMALL_TABLE || tables == 0 || scatter.element_size > sizeof(uint32_t))
    {
        combine_atomically();
        return false;
    }
    const size_t group       = recipe.group_size(Family::Atomics);
    const size_t groups      = std::min(tables, groups_per_unit * recipe.limits().compute_units);
    const size_t most_rounds = most_serial_steps / (args.sweep.steps * group); // They may all queue for one cell.
    const size_t rounds      = std::min(divide_up(args.sweep.items, groups * group), most_rounds);
    recipe.launch(program_of(scatter), "combine_in_small_tables",
                  {divide_up(args.sweep.items, rounds), rounds * args.sweep.steps}, args, arrays,
                  {Argument::State, words, Scatter::indices, Scatter::updates, {Argument::Number, rounds}});
    return true;
}
} // namespace

bool is_order_free(const plan::ScatterPlan &plan)
{
    const DataType type = plan.dst.data_type;
    if (plan.function == ScatterFunction::Max || plan.function == ScatterFunction::Min)
    {
        return plan::size_of(type) <= sizeof(uint32_t);
    }
    return (plan.function == ScatterFunction::Add || plan.function == ScatterFunction::Sub) && plan::is_integer(type);
}

bool suits_atomics(const Scatter &scatter)
{
    if (every_cell(scatter).grain < std::min(scatter.element_size, sizeof(uint32_t)))
    {
        return false;
    }
    return !is_narrow(scatter) ||
           cell_count(scatter) <= std::min(cells_per_update * update_count(scatter),
                                           scatter.recipe.limits().largest_buffer / sizeof(uint32_t));
}

const char *write_atomics(const Scatter &scatter)
{
    if (!is_narrow(scatter))
    {
        return combine_into(scatter, Scatter::dst) ? "small_tables" : "atomics";
    }
    scatter.recipe.reserve(widened, cell_count(scatter), sizeof(uint32_t));
    widen_elements(scatter, false);
    const bool has_small_tables = combine_into(scatter, widened);
    widen_elements(scatter, true);
    return has_small_tables ? "widen+small_tables" : "widen+atomics";
}
}}} // namespace arm_compute::sheaf::gpu
