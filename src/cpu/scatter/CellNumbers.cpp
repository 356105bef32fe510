#include "src/cpu/scatter/CellNumbers.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
CellNumbers::CellNumbers(const Partitions &partitions, const plan::LoopNest &nest, size_t steps)
    : numbered_run(partitions.run), numbered_nest(nest)
{
    plan::Loop &outermost    = numbered_run.folded.back();
    outermost.count          = steps / (numbered_run.chunk_steps / outermost.count);
    numbered_run.chunk_steps = steps;

    struct Dimension
    {
        size_t  extent;
        size_t *stride;
    };
    plan::FixedVector<Dimension> dimensions;
    const auto                   add = [&](size_t extent, size_t &stride)
    {
        if (extent == 1 || stride == 0)
        {
            stride = 0;
            return;
        }
        dimensions.push_back({extent, &stride});
        for (Dimension *last = dimensions.end() - 1; last != dimensions.begin() && *last[-1].stride > stride; --last)
            std::swap(last[-1], last[0]);
    };
    for (plan::Loop &loop : numbered_run.folded)
        add(loop.count, loop.table);
    for (plan::IndexedAxis &axis : numbered_nest.axes)
        add(axis.limit, axis.stride);

    for (const Dimension &dimension : dimensions)
    {
        plan::add_outer_loop(rows, {dimension.extent, *dimension.stride});
        *dimension.stride = count;
        count *= dimension.extent;
    }
    if (!rows.empty())
        row = rows.take(0);
}
}}} // namespace arm_compute::sheaf::cpu
