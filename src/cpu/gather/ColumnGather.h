#pragma once

#include "src/cpu/gather/Picker.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for GatherElements along an outer axis of a large table, where each element would miss the cache.
///
/// A column's elements all come from that column. So the table is taken a strip of columns at a time, and the strip is
/// packed first: in place, rows a power of two apart would share a few cache sets.
class ColumnGather
{
public:
    static bool suits(const Picker &picker, const CpuTraits &traits);
    ColumnGather(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits);

    /// A step is a strip, and the scratch holds it.
    Work work() const;

    bool gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const;

private:
    Picker      _picker; ///< Over the packed strip.
    plan::Loops _strips;
};
}}} // namespace arm_compute::sheaf::cpu
