#pragma once

#include "src/cpu/RangeKernel.h"
#include "src/cpu/scatter/FirstCopy.h"
#include "src/cpu/scatter/Lanes.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// What a kernel needs to know of the whole table.
struct TableFacts
{
    size_t dense_bytes; ///< Its size, if neither it nor its source has gaps, or else 0.
    bool   in_place;
};

/// Combines stream into table over any nest.
class ScatterKernel : protected RangeKernel
{
public:
    /// `nest` is not empty.
    virtual void configure(const plan::ScatterPlan &plan, const plan::LoopNest &nest, const TableFacts &table) = 0;

    /// Gives the table its first values, unless `first_copy` is null, and applies the updates.
    /// Returns false if it met a bad index.
    bool scatter(FirstCopy *first_copy, uint8_t *table, const uint8_t *indices, const uint8_t *stream)
    {
        _table   = table;
        _indices = indices;
        _stream  = stream;
        _failed.store(false, std::memory_order_relaxed);
        copy_and_apply(first_copy);
        return !_failed.load(std::memory_order_relaxed);
    }

    /// Whether scatter() would meet no bad index. It runs on this thread, so it suits an index for each row.
    bool accepts(const uint8_t *indices) const { return _lanes.all_resolve(indices); }

protected:
    virtual void copy_and_apply(FirstCopy *first_copy) = 0;

    void note_bad_index() { _failed.store(true, std::memory_order_relaxed); }

    uint8_t       *_table   = nullptr;
    const uint8_t *_indices = nullptr;
    const uint8_t *_stream  = nullptr;
    Lanes          _lanes;

private:
    std::atomic<bool> _failed{false};
};
}}} // namespace arm_compute::sheaf::cpu
