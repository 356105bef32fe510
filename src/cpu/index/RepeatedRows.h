#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/Run.h"
#include "src/cpu/ukernels/index/Specs.h"
#include "src/plan/LoopNest.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Exporters write a row lookup as an Elements operator whose indices repeat one value along each row. This notices
/// that, afresh in each run, so that the rows can move as blocks.
class RepeatedRows
{
public:
    /// Whether a nest that is not empty has rows of adjacent blocks with adjacent indices, long enough to compare.
    static bool may_occur_in(const plan::LoopNest &nest)
    {
        if (nest.loops.empty() || nest.loops[0].table != nest.block || nest.axes.size() != 1)
            return false;
        const plan::Loop &row = nest.loops[0];
        return row.index == plan::size_of(nest.index_type) && row.stream == nest.block && row.count * row.index >= 16;
    }

    /// may_occur_in(nest) must hold.
    RepeatedRows(const plan::LoopNest &nest, Isa isa);

    /// Whether the first row repeats, which tells nearly all indices that do not.
    bool may_hold_for(const uint8_t *indices) const { return _repeat(indices, _row_bytes, size_t{0}, size_t{1}); }

    /// Whether every row repeats. If so, and `packed` is not null, that has each row's index.
    bool holds_for(const uint8_t *indices, uint8_t *packed, const Run &run) const;

    /// The nest with each row as one block under its first index.
    const plan::LoopNest &as_blocks() const { return _as_blocks; }

    /// The same over packed indices, which saves a miss for each row when there are too many to stay in cache.
    plan::LoopNest as_packed_blocks() const;
    size_t         packed_bytes() const { return plan::iterations(_rows) * plan::size_of(_as_blocks.index_type); }

private:
    plan::LoopNest     _as_blocks;
    plan::Loops        _rows; ///< Never none.
    size_t             _row_bytes;
    Kernel<RowsRepeat> _repeat;
};
}}} // namespace arm_compute::sheaf::cpu
