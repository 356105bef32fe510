#include "src/cpu/index/RepeatedRows.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/cpu/Odometer.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <size_t Size = sizeof(uint64_t)>
void pack(uint8_t *to, const uint8_t *from, size_t step, size_t count, size_t size)
{
    if constexpr (Size > 1)
    {
        if (size < Size)
        {
            return pack<Size / 2>(to, from, step, count, size);
        }
    }
    for (size_t i = 0; i < count; ++i)
    {
        std::memcpy(to + i * Size, from + i * step, Size);
    }
}
} // namespace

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
    _index_size = index_size;
    _repeat     = find_kernel<RowsRepeat>(index_size);
    set_range(plan::iterations(_rows), _row_bytes);
    return true;
}

plan::LoopNest RepeatedRows::packed() const
{
    plan::LoopNest nest = _collapsed;
    size_t         step = _index_size;
    for (plan::Loop &loop : nest.loops)
    {
        if (loop.index != 0)
        {
            loop.index = step;
            step *= loop.count;
        }
    }
    return nest;
}

bool RepeatedRows::holds_for(const uint8_t *indices, uint8_t *packed_indices)
{
    if (!_repeat(indices, _row_bytes, size_t{0}, size_t{1}))
    {
        return false;
    }
    _indices = indices;
    _packed  = packed_indices;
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
    // Rows are packed while they are still in L1.
    const size_t most_rows = _packed == nullptr ? end : 1 + (size_t{16} << 10U) / _row_bytes;
    while (begin < end && !_differs.load(std::memory_order_relaxed))
    {
        const Odometer at(_rows, begin);
        const size_t   rows = std::min({end - begin, _rows[0].count - at.counter(0), most_rows});
        if (!_repeat(_indices + at.index, _row_bytes, _rows[0].index, rows))
        {
            _differs.store(true, std::memory_order_relaxed);
        }
        if (_packed != nullptr)
        {
            pack(_packed + begin * _index_size, _indices + at.index, _rows[0].index, rows, _index_size);
        }
        begin += rows;
    }
}
}}} // namespace arm_compute::sheaf::cpu
