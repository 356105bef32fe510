#include "src/cpu/scatter/Lanes.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// The innermost loop that steps through the indices or may collide, or else the innermost. Only loops that own their
/// destinations lie inside it, so making it the innermost keeps the order of every cell's updates.
size_t line_level(const plan::Loops &loops)
{
    const auto *found = std::find_if(loops.begin(), loops.end(),
                                     [](const plan::Loop &loop) { return loop.index != 0 || loop.table == 0; });
    return found == loops.end() ? 0 : static_cast<size_t>(found - loops.begin());
}
} // namespace

void Lanes::configure(const plan::IndexPlan &plan, const plan::LoopNest &nest)
{
    plan::Loops rest = nest.loops;
    line.take_from(rest, line_level(rest));
    _resolver.configure(plan, nest, line.index_step);
    _keep = find_kernel<KeepRange>(nullptr);

    lanes          = {};
    turns          = {};
    lane_count     = 1;
    turn_count     = 1;
    const auto add = [this](const plan::Loop &loop)
    {
        (loop.table != 0 ? lanes : turns).push_back(loop);
        (loop.table != 0 ? lane_count : turn_count) *= loop.count;
    };
    add(line.chunks);
    std::for_each(rest.begin(), rest.end(), add);

    block = nest.block;
    reach = block + *std::max_element(line.bias.begin(), line.bias.begin() + line.chunk_steps);
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        reach += axis.limit == 0 ? 0 : (axis.limit - 1) * axis.stride;
    }
    for (size_t step = 0; step < line.chunk_steps; ++step)
    {
        _sources[step] = step * line.stream_step;
    }
}

bool Lanes::all_resolve(const uint8_t *indices) const
{
    Offsets offsets;
    Cursor  lane(lanes, 0);
    Cursor  turn(turns, 0);
    for (size_t lanes_left = lane_count; lanes_left > 0; --lanes_left, lane.next())
    {
        for (size_t turns_left = turn_count; turns_left > 0; --turns_left, turn.next())
        {
            if (_resolver.resolve(indices + lane.index + turn.index, steps(lane, turn), line.bias, offsets) ==
                Resolved::BadIndex)
            {
                return false;
            }
        }
    }
    return true;
}
}}} // namespace arm_compute::sheaf::cpu
