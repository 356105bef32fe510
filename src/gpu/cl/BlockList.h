#pragma once

#include "src/gpu/cl/Sweeps.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// The blocks of a nest as (destination, offset in the stream), and the launches that list and sort those entries.
/// It uses the first three buffers of the workspace.
struct BlockList
{
    static constexpr Argument lists[] = {{Argument::Workspace, 0}, {Argument::Workspace, 1}};

    /// One work-group sorts a few thousand entries in less time than the launches of many take.
    static constexpr bool suits_one_group(size_t entries) { return entries <= 4096; }

    size_t entries() const { return blocks.iterations(); }

    /// Makes room for the entries in one of the lists.
    Argument reserve(size_t list) const;

    /// Writes the first list.
    void list(Argument claims = {}) const;

    /// Sorts the first list, and returns the result.
    Argument sort() const;

    /// Does both in one work-group.
    Argument list_and_sort() const;

    Recipe  &recipe;
    Program  program; ///< Of Family::Scatter.
    Argument indices;
    Indexing indexing;
    Arrays   axes;   ///< Those of a tuple, and no loops.
    Nest     blocks; ///< Without slices.
    Word     gate;
    size_t   cell_shift; ///< Offsets of different destinations still differ when shifted right by this.
    size_t   cells;      ///< One past the last destination's offset, so shifted.
};
}}} // namespace arm_compute::sheaf::gpu
