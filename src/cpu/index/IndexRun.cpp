#include "src/cpu/index/IndexRun.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
using plan::Loop;

IndexRun::IndexRun(plan::Loops &loops, size_t level, size_t most_steps) : index_period(SIZE_MAX)
{
    most_steps    = std::min(most_steps, chunk_capacity);
    Loop   outer  = level < loops.size() ? loops.take(level) : Loop();
    size_t period = 1;
    while (level < loops.size() && index_period == SIZE_MAX && loops[level].continues_in(&Loop::stream, outer))
    {
        // Longer rows share the resolved indices just as well with a call each.
        const size_t steps   = period * outer.count;
        const bool   repeats = loops[level].index == 0 && outer.index != 0 && steps <= most_steps / 16;
        if (!repeats && (steps > most_steps / 2 || !loops[level].continues_in(&Loop::index, outer)))
            break;
        folded.push_back(outer);
        period       = steps;
        index_period = repeats ? steps : index_period;
        outer        = loops.take(level);
    }

    // Chunks of equal size, in whole vectors where they can be, leave no short one at the end.
    const size_t most_periods = most_steps / period;
    const size_t fewest       = (outer.count + most_periods - 1) / most_periods;
    const size_t periods = std::min({((outer.count + fewest - 1) / fewest + 15) / 16 * 16, most_periods, outer.count});
    chunks               = outer.in_groups_of(periods);
    chunk_steps          = periods * period;
    last_chunk_steps     = (outer.count - (chunks.count - 1) * periods) * period;
    outer.count          = periods;
    folded.push_back(outer);
}

size_t IndexRun::table_reach() const
{
    size_t reach = 0;
    for (const Loop &loop : folded)
        reach += (loop.count - 1) * loop.table;
    return reach;
}

void list_table_offsets(uint64_t *offsets, const plan::Loops &loops, size_t count)
{
    size_t       listed = std::min(loops[0].count, count);
    const size_t stride = loops[0].table;
#pragma GCC unroll 4
    for (size_t step = 0; step < listed; ++step)
        offsets[step] = step * stride;
    for (const Loop *loop = loops.begin() + 1; listed < count; ++loop)
    {
        const size_t period = listed;
        const size_t jump   = loop->table;
        for (const size_t end = std::min(period * loop->count, count); listed < end; ++listed)
            offsets[listed] = offsets[listed - period] + jump;
    }
}
}}} // namespace arm_compute::sheaf::cpu
