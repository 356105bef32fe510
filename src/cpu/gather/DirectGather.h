#pragma once

#include "src/cpu/gather/Picker.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for small blocks, or a few of any size, whose loads seldom miss the cache.
class DirectGather
{
public:
    static bool suits(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits);
    DirectGather(const plan::LoopNest &nest, const Picker &picker, const CpuTraits &traits);

    bool gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const;

private:
    Picker                                      _picker;
    bool                                        _table_is_far;
    size_t                                      _tile_columns; ///< A tile is part of a long row, or several short ones.
    size_t                                      _tile_rows;
    plan::FixedVector<plan::Loop, MAX_DIMS + 2> _tiles;
};
}}} // namespace arm_compute::sheaf::cpu
