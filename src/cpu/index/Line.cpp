#include "src/cpu/index/Line.h"

#include "src/cpu/Odometer.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
void Line::take_from(plan::Loops &loops, size_t level, size_t most_steps)
{
    most_steps       = std::min(most_steps, chunk_capacity);
    plan::Loop outer = level < loops.size() ? loops.take(level) : plan::Loop();
    index_step       = outer.index;
    stream_step      = outer.stream;
    moves_table      = outer.table != 0;

    plan::Loops folded;
    size_t      period = 1;
    while (level < loops.size() && period * outer.count <= most_steps / 2 &&
           loops[level].index == outer.index * outer.count && loops[level].stream == outer.stream * outer.count)
    {
        folded.push_back(outer);
        period *= outer.count;
        outer       = loops.take(level);
        moves_table = moves_table || outer.table != 0;
    }

    // Chunks of equal size, in whole vectors where they can be, leave no short one at the end.
    const size_t most_periods = most_steps / period;
    const size_t fewest       = (outer.count + most_periods - 1) / most_periods;
    const size_t periods = std::min({((outer.count + fewest - 1) / fewest + 15) / 16 * 16, most_periods, outer.count});
    chunks               = {(outer.count + periods - 1) / periods, periods * outer.table, periods * outer.index,
                            periods * outer.stream};
    chunk_steps          = periods * period;
    last_chunk_steps     = (outer.count - (chunks.count - 1) * periods) * period;

    folded.push_back(outer);
    Odometer step(folded, 0);
    for (size_t number = 0; number < chunk_steps; ++number, step.next())
    {
        bias[number] = step.table;
    }
}
}}} // namespace arm_compute::sheaf::cpu
