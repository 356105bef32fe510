#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/Odometer.h"
#include "src/cpu/Run.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Gathers a tile in one pass, where storing offsets would cost as much as the move itself. A tile is some rows, in
/// each of which adjacent indices on one axis give adjacent blocks.
struct Picker
{
    /// The hardware prefetches this many rows of a table as streams, however large they are.
    static constexpr size_t followed_streams = 8;

    /// Has no kernel unless the nest's innermost loops are such rows.
    Picker(const plan::LoopNest &nest, const CpuTraits &traits);

    /// From the first index that the kernel cannot take, the rest of the tile goes to the general strategy.
    bool pick(const plan::LoopNest &nest, const GatherPointers &at, size_t count, size_t rows, const Run &run) const
    {
        const size_t done = kernel(layout, at.stream, at.table, at.indices, count, rows);
        if (done != 0)
            run.note(strategy);
        return done == count * rows || hand_over(nest, at, count, rows, done, run);
    }

    /// Gathers all but the first `done` blocks of a tile by the general strategy.
    bool hand_over(const plan::LoopNest &nest, const GatherPointers &at, size_t count, size_t rows, size_t done,
                   const Run &run) const;

    Kernel<PickDirectly> kernel;
    Strategy             strategy = Strategy::direct;
    PickRows             layout;
    plan::Loop           column; ///< Along a row.
    plan::Loop           row;
    size_t               levels; ///< How many of the nest's loops those two are.
};
}}} // namespace arm_compute::sheaf::cpu
