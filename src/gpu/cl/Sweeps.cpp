#include "src/gpu/cl/Sweeps.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
static_assert(MAX_LOOPS == MAX_DIMS);

// Neighbouring work-items share a line, before any takes a second step, until they fill a warp or a cache line.
constexpr size_t cache_line = 64;

KernelLoop for_kernel(const Loop &loop)
{
    return {count_of(loop.count), loop.strides};
}

struct Share
{
    size_t lanes;
    size_t steps;
};

/// Shares out one of the lines that `nest` leads to, under the rules of Sweep.
Share share_line(const Nest &nest, size_t length, size_t piece, size_t most_steps)
{
    if (most_steps == 1)
    {
        return {length, 1};
    }
    const size_t steps = std::clamp<size_t>(length * nest.iterations() / nest.enough_items, STEPS, most_steps);
    const size_t least_lanes =
        std::min({length, nest.warp, divide_up(cache_line, std::min<size_t>(piece, MOVE_BYTES))});
    const size_t lanes = std::max(least_lanes, divide_up(length, steps / STEPS * STEPS));
    if (lanes <= nest.warp)
    {
        return {lanes, divide_up(length, lanes)};
    }
    const size_t whole_warps = divide_up(lanes, nest.warp) * nest.warp;
    return {whole_warps, divide_up(length, whole_warps * STEPS) * STEPS};
}
} // namespace

Nest::Nest(const Recipe &recipe, const plan::LoopNest &nest, const Offsets &start)
    : origin(start), block(nest.block), warp(recipe.limits().warp),
      enough_items(warps_per_unit * warp * recipe.limits().compute_units)
{
    size_t offsets = MOVE_BYTES | recipe.addresses() | origin.table | origin.stream;
    size_t blocks  = 1;
    for (const plan::Loop &loop : nest.loops)
    {
        const bool is_slice = loop.index == 0 && loop.table != 0;
        loops.push_back({loop.count, {loop.table, loop.index, loop.stream, is_slice ? 0 : blocks}});
        blocks *= is_slice ? 1 : loop.count;
        offsets |= loop.table | loop.stream;
    }
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        offsets |= axis.limit > 1 ? axis.stride : 0;
    }
    grain = offsets & -offsets;
}

Nest Nest::without_slices() const
{
    return only([](const Loop &loop) { return !loop.is_slice(); });
}

Count count_of(size_t value)
{
    value = std::max<size_t>(value, 1);

    // For numbers of n bits, the multiplier is the integer above 2^(n + shift) / value, without its leading bit.
    const uint32_t shift    = bit_width(value - 1);
    const auto     quotient = static_cast<uint64_t>((__uint128_t{1} << (64 + shift)) / value);
    return {value, (quotient >> 32U) + 1, static_cast<uint32_t>(~quotient), shift};
}

Offsets origin_of(const Recipe &recipe, Argument table, Argument indices, Argument stream)
{
    return {recipe.origin(table), recipe.origin(indices), recipe.origin(stream), 0};
}

Lines lines_of(const Nest &nest, Arrays &arrays)
{
    auto  loops = nest.loops;
    Lines lines{nest.origin, for_kernel({}), 0, {}};
    if (!loops.empty())
    {
        lines.outermost = loops.take(loops.size() - 1).strides;
    }
    if (!loops.empty())
    {
        lines.innermost = for_kernel(loops.take(0));
    }
    for (const Loop &loop : loops)
    {
        arrays.middle_loops[lines.middle_loops++] = for_kernel(loop);
    }
    return lines;
}

Sweep sweep_of(Nest nest, Arrays &arrays, size_t piece, size_t most_steps)
{
    Loop line;
    if (nest.block > piece)
    {
        line = {divide_up(nest.block, piece), {piece, 0, piece, 0}};
    }
    else if (!nest.loops.empty())
    {
        line = nest.loops.take(0);
    }
    const auto [lanes, steps] = share_line(nest, line.count, std::min(nest.block, piece), most_steps);
    const size_t   gap        = std::min(lanes, nest.warp);
    const Offsets &along      = line.strides;

    Sweep sweep{};
    sweep.lines      = lines_of(nest, arrays);
    sweep.along      = along;
    sweep.length     = line.count;
    sweep.lanes      = count_of(lanes);
    sweep.warp       = nest.warp;
    sweep.gap        = gap;
    sweep.leap       = {gap * along.table, gap * along.index, gap * along.stream, gap * along.number};
    sweep.items      = lanes * nest.iterations();
    sweep.steps      = steps;
    sweep.piece      = std::min(nest.block, piece);
    sweep.last_piece = (nest.block - 1) % piece + 1;
    sweep.grain      = nest.grain;
    return sweep;
}
}}} // namespace arm_compute::sheaf::gpu
