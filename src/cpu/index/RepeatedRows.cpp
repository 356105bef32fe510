#include "src/cpu/index/RepeatedRows.h"

#include "src/cpu/CopyElements.h"
#include "src/cpu/Odometer.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
RepeatedRows::RepeatedRows(const plan::LoopNest &nest, Isa isa) : _as_blocks(nest)
{
    const plan::Loop row = _as_blocks.loops.take(0);
    _as_blocks.block *= row.count;
    _row_bytes = row.count * row.index;
    _repeat    = find_kernel<RowsRepeat>(isa, row.index);
    _rows      = plan::index_loops(_as_blocks.loops);
}

plan::LoopNest RepeatedRows::as_packed_blocks() const
{
    plan::LoopNest nest = _as_blocks;
    size_t         step = plan::size_of(nest.index_type);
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

bool RepeatedRows::holds_for(const uint8_t *indices, uint8_t *packed, const Run &run) const
{
    // Rows are packed while they are still in L1.
    const size_t most_rows = packed == nullptr ? SIZE_MAX : 1 + run.traits.stays_in_l1() / _row_bytes;
    const size_t size      = plan::size_of(_as_blocks.index_type);
    const auto   compare   = [&](size_t begin, size_t end, uint8_t     */*scratch*/)
    {
        while (begin < end)
        {
            const Odometer at(_rows, begin);
            const size_t   rows = std::min({end - begin, _rows[0].count - at.counter(0), most_rows});
            if (!_repeat(indices + at.index, _row_bytes, _rows[0].index, rows))
                return false;
            if (packed != nullptr)
                copy_elements(packed + begin * size, size, indices + at.index, _rows[0].index, rows, size);
            begin += rows;
        }
        return true;
    };
    return run.share({plan::iterations(_rows), _row_bytes}, compare);
}
}}} // namespace arm_compute::sheaf::cpu
