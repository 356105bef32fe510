#pragma once

#include "src/cpu/gather/DirectGather.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The pass for GatherElements along an outer axis of a large table, where each element would miss the cache.
///
/// A column's elements all come from that column. So the table is taken a strip of columns at a time, and the strip is
/// packed first: in place, rows a power of two apart would share a few cache sets. It gives up as DirectGather does.
class ColumnGather : public GatherPass
{
public:
    /// Returns whether this pass suits the nest.
    bool configure(const DirectNest &nest);

    bool gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream) override;

private:
    /// A step is a worker, which owns one strip of workspace and takes strips of the table until none is left.
    void run_steps(size_t begin, size_t end, const ThreadInfo &info) override;
    void set_workers();
    void pack(uint8_t *strip, const uint8_t *table, size_t bytes) const;

    Kernel<PickDirectly> _pick;
    PickRows             _layout{}; ///< Over the packed strip.
    size_t               _table_stride = 0;
    size_t               _block        = 0;
    size_t               _columns      = 0;
    size_t               _rows         = 0;
    plan::Loops          _strips;
    std::atomic<size_t>  _next_strip{0};
    size_t               _workers = 0;
    std::vector<uint8_t> _workspace;
};
}}} // namespace arm_compute::sheaf::cpu
