#pragma once

#include "src/cpu/scatter/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// What one thread does of one lane.
struct Share
{
    CellRange cells;
    size_t    first_turn;
    size_t    end_turn;
    size_t    first_byte; ///< Of each block.
    size_t    bytes;
};

/// How each lane is cut into parts, for when there are too few lanes to go round. Adjacent parts merge into one share,
/// so a thread that gets them all pays nothing for the cut, and the cut need not know how many threads there are.
class Split
{
public:
    enum class By : uint8_t
    {
        nothing,
        cells,   ///< Each part reads all indices, and applies those that fall in its range of the table.
        columns, ///< Each part applies its bytes of every block.
        turns    ///< Each part applies its turns to a table of its own. The tables are combined at the end.
    };

    /// `commutes` says whether the order of the updates makes no difference.
    void configure(const Lanes &lanes, const plan::LoopNest &nest, bool commutes, size_t dense_bytes);

    /// The share of the parts from `first` up to `end`.
    Share share(size_t first, size_t end) const;

    By     by              = By::nothing;
    size_t parts           = 1;
    size_t parts_per_share = 1; ///< The most that should merge, so that their cells stay in cache.

    static constexpr size_t most_parts = 64;

    /// A slab is updated straight after its copy, and up to this size it is then still in L2.
    static constexpr size_t largest_slab = size_t{512} << 10U;

private:
    void cut(By how, size_t units, size_t unit, size_t wanted_parts);

    Share  _whole{};
    size_t _units = 0;
    size_t _unit  = 0;
};
}}} // namespace arm_compute::sheaf::cpu
