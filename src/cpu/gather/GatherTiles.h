#pragma once

#include "src/cpu/CpuTraits.h"
#include "src/cpu/Odometer.h"
#include "src/cpu/index/IndexRun.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A gather's nest cut into independent tiles. A tile is one chunk of the run of indices, applied to a group of rows
/// that share those indices, for one piece of each block.
class GatherTiles
{
public:
    /// Pieces of blocks add a level, and so may a run and rows that the nest lacks.
    using Levels = plan::FixedVector<plan::Loop, MAX_DIMS + 3>;
    using Cursor = Odometer<Levels>;

    /// `nest` is not empty.
    GatherTiles(const plan::LoopNest &nest, const CpuTraits &traits);

    size_t steps(const Cursor &at) const { return run.steps_in(at.counter(_chunk_level)); }
    size_t rows(const Cursor &at) const
    {
        return std::min(rows_per_tile, row.count - at.counter(_row_level) * rows_per_tile);
    }
    size_t bytes(const Cursor &at) const { return at.counter(0) + 1 == levels[0].count ? _last_piece : piece; }

    size_t     piece;
    IndexRun   run;
    plan::Loop row; ///< The loop that reuses the run's indices. Runs once if there is none.
    size_t     rows_per_tile;
    Levels     levels;

private:
    GatherTiles(const plan::LoopNest &nest, const CpuTraits &traits, plan::Loops rest, size_t run_level);

    size_t _chunk_level = 0;
    size_t _row_level   = 0;
    size_t _last_piece;
};
}}} // namespace arm_compute::sheaf::cpu
