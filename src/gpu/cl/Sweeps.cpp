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
} // namespace

Nest::Nest(const Recipe &recipe, const plan::LoopNest &nest, const Offsets &start)
    : origin(start), block(nest.block), warp(recipe.limits().warp)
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
    // The multiplier is 2^(32 + shift) / value, rounded up, without its leading bit. General programs do not read it.
    const uint32_t shift = bit_width(value - 1);
    return {value, shift < 32 ? static_cast<uint32_t>((uint64_t{1} << (32 + shift)) / value + 1) : 0, shift};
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

Sweep sweep_of(Nest nest, Arrays &arrays, size_t piece, size_t steps)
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
    const size_t least_lanes =
        std::min({line.count, nest.warp, divide_up(cache_line, std::min({nest.block, piece, size_t{MOVE_BYTES}}))});
    const size_t lanes = std::max(least_lanes, divide_up(line.count, steps));

    Sweep sweep{};
    sweep.lines      = lines_of(nest, arrays);
    sweep.along      = line.strides;
    sweep.length     = line.count;
    sweep.lanes      = count_of(lanes);
    sweep.items      = lanes * nest.iterations();
    sweep.steps      = divide_up(line.count, lanes);
    sweep.piece      = std::min(nest.block, piece);
    sweep.last_piece = (nest.block - 1) % piece + 1;
    sweep.grain      = nest.grain;
    return sweep;
}
}}} // namespace arm_compute::sheaf::gpu
