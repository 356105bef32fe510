#include "src/cpu/index/RepeatedRows.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/cpu/Odometer.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
bool RepeatedRows::configure(const plan::LoopNest &nest, DataType index_type)
{
    const size_t index_size = data_size_from_type(index_type);
    if (nest.empty() || nest.loops.empty() || nest.axes.size() != 1)
    {
        return false;
    }
    _collapsed           = nest;
    const plan::Loop row = _collapsed.loops.take(0);
    _row_bytes           = row.count * index_size;
    if (row.index != index_size || row.table != nest.block || row.stream != nest.block || _row_bytes < 16)
    {
        return false;
    }
    _collapsed.block *= row.count;

    _rows = {};
    for (const plan::Loop &loop : _collapsed.loops)
    {
        plan::add_outer_loop(_rows, {loop.index == 0 ? 1 : loop.count, 0, loop.index, 0});
    }
    if (_rows.empty())
    {
        _rows.push_back({});
    }
    _repeat = find_kernel<RowsRepeat>(index_size);
    set_range(plan::iterations(_rows), _row_bytes);
    return true;
}

bool RepeatedRows::holds_for(const uint8_t *indices)
{
    if (!_repeat(indices, _row_bytes, size_t{0}, size_t{1}))
    {
        return false;
    }
    _indices = indices;
    _differs.store(false, std::memory_order_relaxed);
    schedule();
    return !_differs.load(std::memory_order_relaxed);
}

const char *RepeatedRows::name() const
{
    return "RepeatedRows";
}

void RepeatedRows::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    while (begin < end && !_differs.load(std::memory_order_relaxed))
    {
        const Odometer at(_rows, begin);
        const size_t   rows = std::min(end - begin, _rows[0].count - at.counter(0));
        if (!_repeat(_indices + at.index, _row_bytes, _rows[0].index, rows))
        {
            _differs.store(true, std::memory_order_relaxed);
        }
        begin += rows;
    }
}
}}} // namespace arm_compute::sheaf::cpu
