#pragma once

#include "src/cpu/Odometer.h"
#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A scatter's nest as parts that may run in parallel.
///
/// Loops with a stride in dst give partitions, which share no cell. The others may hit a cell twice, so they keep their
/// order. In ScatterElements along long rows, each row is a partition.
struct Partitions
{
    /// A nest without loops still has a level for the chunks of its run.
    using Levels = plan::FixedVector<plan::Loop, MAX_DIMS + 1>;
    using Cursor = Odometer<Levels>;

    /// `nest` is not empty.
    explicit Partitions(const plan::LoopNest &nest) : Partitions(nest, nest.loops) {}

    /// The most blocks that a partition applies.
    size_t updates() const { return chunks * run.chunk_steps; }

    size_t steps(const Cursor &partition, const Cursor &chunk) const
    {
        return run.steps_in((run.chunks.table != 0 ? partition : chunk).counter(0));
    }

    IndexRun run;
    Levels   owning_loops;
    Levels   ordered_loops;
    size_t   count;
    size_t   chunks; ///< In each partition.
    size_t   block;
    size_t   reach; ///< The bytes of table from a partition's first cell to the end of its last.

private:
    Partitions(const plan::LoopNest &nest, plan::Loops rest);
};

/// The cells whose offsets lie from `low` up to `high`. By default all of them, which leaves out only holes.
struct CellRange
{
    uint64_t low  = 0;
    uint64_t high = hole;

    bool is_whole() const { return low == 0 && high == hole; }
};

/// Pairs the updates of chunk after chunk with their cells, on one worker's stack.
class UpdateReader
{
public:
    UpdateReader(const IndexRun &run, const Resolver &resolver, const Kernel<KeepRange> &keep);

    /// Resolves `steps` indices, and keeps those that name a cell in the range. Returns false for a bad index.
    bool read(const uint8_t *indices, size_t steps, const CellRange &range);

    /// The block at `sources[i]` in the stream goes to `offsets[i]` in the table.
    const uint64_t *offsets = nullptr;
    const uint64_t *sources = nullptr;
    size_t          count   = 0;

private:
    const Kernel<KeepRange> &_keep;
    ChunkReader              _reader;
    Offsets                  _all_sources;
    Offsets                  _kept_offsets;
    Offsets                  _kept_sources;
};
}}} // namespace arm_compute::sheaf::cpu
