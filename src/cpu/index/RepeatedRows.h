#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/RangeKernel.h"
#include "src/cpu/ukernels/index/Specs.h"
#include "src/plan/LoopNest.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Exporters write a row lookup as an Elements operator whose indices repeat one value along each row. This notices
/// that, afresh in each run, so that the rows can move as blocks.
class RepeatedRows : private RangeKernel
{
public:
    /// Returns whether the nest has rows that could repeat. If not, the other members must not be called.
    bool configure(const plan::LoopNest &nest, DataType index_type);

    /// The nest with each row as one block under its first index.
    const plan::LoopNest &collapsed() const { return _collapsed; }

    /// The same over packed indices, which saves a miss for each row when there are too many to stay in cache.
    plan::LoopNest packed() const;
    size_t         packed_bytes() const { return plan::iterations(_rows) * _index_size; }

    /// Whether every row repeats. Indices that do not are usually told within a row or two.
    /// If it does, and `packed_indices` is not null, that has each row's index.
    bool holds_for(const uint8_t *indices, uint8_t *packed_indices = nullptr);

private:
    const char *name() const override;
    void        run_steps(size_t begin, size_t end, const ThreadInfo &info) override;

    plan::LoopNest     _collapsed;
    plan::Loops        _rows;
    size_t             _row_bytes  = 0;
    size_t             _index_size = 0;
    Kernel<RowsRepeat> _repeat;
    const uint8_t     *_indices = nullptr;
    uint8_t           *_packed  = nullptr;
    std::atomic<bool>  _differs{false};
};
}}} // namespace arm_compute::sheaf::cpu
