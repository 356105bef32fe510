#pragma once

#include "src/cpu/Odometer.h"
#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The cells of a lane whose offsets lie from `low` up to `high`. By default all of them, which leaves out only holes.
struct CellRange
{
    uint64_t low  = 0;
    uint64_t high = hole;

    bool is_whole() const { return low == 0 && high == hole; }
};

/// A chunk's updates, resolved: the block at `sources[i]` in the stream goes to `offsets[i]` in the table.
struct Pairs
{
    Offsets         offsets;
    Offsets         kept_sources;
    const uint64_t *sources;
    size_t          count;
};

/// A scatter's nest as independent lanes. The loops that own their destinations number the lanes, so no two lanes share
/// a cell. Within a lane, the loops that may collide give the turns, each a chunk of the line, which run in order.
class Lanes
{
public:
    /// A nest without a line still has a level for its chunks.
    using Levels = plan::FixedVector<plan::Loop, MAX_DIMS + 1>;
    using Cursor = Odometer<Levels>;

    /// `nest` is not empty.
    void configure(const plan::IndexPlan &plan, const plan::LoopNest &nest);

    /// The most blocks that a lane applies.
    size_t lane_steps() const { return turn_count * line.chunk_steps; }

    size_t steps(const Cursor &lane, const Cursor &turn) const
    {
        return line.steps_in((line.chunks.table != 0 ? lane : turn).counter(0));
    }

    /// Resolves `count` indices, and keeps those that name a cell in the range. Returns false for a bad index.
    bool resolve(const uint8_t *indices, size_t count, const CellRange &range, Pairs &pairs) const
    {
        const Resolved outcome = _resolver.resolve(indices, count, line.bias, pairs.offsets);
        pairs.sources          = _sources.data();
        pairs.count            = count;
        if (outcome == Resolved::BadIndex)
        {
            return false;
        }
        if (outcome == Resolved::WithHoles || !range.is_whole())
        {
            pairs.count =
                _keep(pairs.offsets.data(), _sources.data(), count, range.low, range.high, pairs.kept_sources.data());
            pairs.sources = pairs.kept_sources.data();
        }
        return true;
    }

    /// Whether no index of any lane is bad.
    bool all_resolve(const uint8_t *indices) const;

    Levels lanes;
    Levels turns;
    size_t lane_count = 0;
    size_t turn_count = 0;
    size_t block      = 0;
    size_t reach      = 0; ///< The bytes of table from a lane's first cell to the end of its last.
    Line   line;

private:
    Resolver          _resolver;
    Kernel<KeepRange> _keep;
    Offsets           _sources;
};
}}} // namespace arm_compute::sheaf::cpu
