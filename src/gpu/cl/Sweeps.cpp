#include "src/gpu/cl/Sweeps.h"

#include "src/plan/TypeFacts.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
static_assert(MAX_LOOPS == MAX_DIMS);

// Neighbouring work-items share a line, before any takes a second step, until they fill a warp or a cache line.
constexpr size_t warp       = 16;
constexpr size_t cache_line = 64;

uint32_t grain_of(const plan::LoopNest &nest, const Offsets &origin, uintptr_t addresses)
{
    size_t offsets = MOVE_BYTES | addresses | origin.table | origin.stream;
    for (const plan::Loop &loop : nest.loops)
    {
        offsets |= loop.table | loop.stream;
    }
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        offsets |= axis.limit > 1 ? axis.stride : 0;
    }
    return offsets & -offsets;
}
} // namespace

Count count_of(size_t value)
{
    // The multiplier is 2^(32 + shift) / value, rounded up, without its leading bit. General programs do not read it.
    const uint32_t shift = bit_width(value - 1);
    return {value, shift < 32 ? static_cast<uint32_t>((uint64_t{1} << (32 + shift)) / value + 1) : 0, shift};
}

Offsets strides_of(const plan::Loop &loop)
{
    return {loop.table, loop.index, loop.stream};
}

Offsets origin_of(const Recipe &recipe, Argument table, Argument indices, Argument stream)
{
    const auto first = [&](Argument operand)
    {
        const ITensorInfo *info = operand == Argument::Null ? nullptr : recipe.info(operand);
        return info == nullptr ? 0 : info->offset_first_element_in_bytes();
    };
    return {first(table), first(indices), first(stream)};
}

Sweep loops_of(const plan::Loops &outer, const Offsets &origin)
{
    Sweep sweep{};
    sweep.origin = origin;
    for (const plan::Loop &loop : outer)
    {
        sweep.outer[sweep.depth++] = {count_of(loop.count), strides_of(loop)};
    }
    return sweep;
}

Sweep sweep_of(const Recipe &recipe, const plan::LoopNest &nest, const Offsets &origin, size_t piece, size_t steps)
{
    plan::Loops outer = nest.loops;
    plan::Loop  line;
    if (nest.block > piece)
    {
        line = {divide_up(nest.block, piece), piece, 0, piece};
    }
    else if (!outer.empty())
    {
        line = outer.take(0);
    }
    Sweep sweep         = loops_of(outer, origin);
    sweep.line_is_block = nest.block > piece;
    sweep.line          = {count_of(line.count), strides_of(line)};
    const size_t least_lanes =
        std::min({line.count, warp, divide_up(cache_line, std::min({nest.block, piece, size_t{MOVE_BYTES}}))});
    sweep.lanes      = count_of(std::max(least_lanes, divide_up(line.count, steps)));
    sweep.items      = sweep.lanes.value * plan::iterations(outer);
    sweep.piece      = std::min(nest.block, piece);
    sweep.last_piece = (nest.block - 1) % piece + 1;
    sweep.grain      = grain_of(nest, origin, recipe.addresses());
    return sweep;
}

IndexJob job_of(const plan::IndexPlan &plan, const plan::LoopNest &nest)
{
    IndexJob  job{};
    Indexing &how                = job.indexing;
    how.size                     = data_size_from_type(plan.index_type);
    how.is_signed                = plan::has_sign(plan.index_type);
    how.negatives_count_from_end = plan.negative_indices;
    how.policy                   = static_cast<uint32_t>(plan.out_of_range);
    how.can_fail                 = plan.can_fail();
    how.component_stride         = nest.component_stride;

    for (const plan::IndexedAxis &axis : nest.axes)
    {
        how.axes[how.components++] = {axis.limit, plan::plain_limit(plan.index_type, axis.limit), axis.stride};
    }
    return job;
}

void gather_into(Recipe &recipe, const plan::LoopNest &nest, IndexJob job, Argument table, Argument indices,
                 Argument stream)
{
    constexpr const char *by_size[] = {"gather_1", "gather_2", "gather_4", "gather_8", "gather_16"};

    job.sweep               = sweep_of(recipe, nest, origin_of(recipe, table, indices, stream));
    const Sweep &sweep      = job.sweep;
    const bool   is_aligned = sweep.last_piece == sweep.piece && sweep.grain % sweep.piece == 0;
    recipe.launch({Family::Gather}, is_aligned ? by_size[bit_width(sweep.piece) - 1] : "gather", sweep.items, job,
                  {Argument::State, table, indices, stream});
}

void fill_with_zeros(Recipe &recipe, const plan::LoopNest &nest, Argument stream, size_t origin, uint32_t gate)
{
    IndexJob job{};
    job.gate  = gate;
    job.sweep = sweep_of(recipe, nest, {0, 0, origin});
    recipe.launch({Family::Gather}, "fill_with_zeros", job.sweep.items, job, {Argument::State, stream});
}

void fill_with_zeros(Recipe &recipe, Argument buffer, size_t origin, size_t bytes)
{
    plan::LoopNest nest;
    nest.block = bytes;
    fill_with_zeros(recipe, nest, buffer, origin);
}

void record_bad_index(Recipe &recipe, const plan::IndexPlan &plan, Argument indices, Resolved resolved)
{
    const plan::LoopNest nest = plan::index_nest(plan, *recipe.info(indices));
    if (!plan.can_fail() || nest.empty())
    {
        return;
    }
    const Offsets origin = origin_of(recipe, Argument::Null, indices, Argument::Null);
    IndexJob      job    = job_of(plan, nest);
    if (resolved == Resolved::NotYet)
    {
        job.sweep = sweep_of(recipe, nest, origin, whole_blocks);
        recipe.launch({Family::Gather}, "check_indices", job.sweep.items, job, {Argument::State, indices});
    }
    job.sweep = sweep_of(recipe, nest, origin, whole_blocks, 1);
    recipe.launch({Family::Gather}, "find_first_bad", 1, job, {Argument::State, indices, Argument::Reported});
}
}}} // namespace arm_compute::sheaf::gpu
