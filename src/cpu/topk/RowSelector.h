#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/topk/Problem.h"
#include "src/cpu/topk/Workspace.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Finds the winners of one row at a time: a shortlist, then a sort of that.
///
/// A row that is long beside k is first cut into blocks. Its k best elements lie in its k best blocks, ties included,
/// so one pass finds the best element of each block, and only the shortlisted blocks are read again.
class RowSelector
{
public:
    /// Adds its buffers to `scratch`. Rows will have `step` bytes from one element to the next.
    void configure(const Problem &problem, size_t step, Layout &scratch);

    /// How many whole blocks a row has, or 0 if it is not cut.
    size_t blocks() const { return _blocks; }
    size_t block_bytes() const { return _block_length * _problem.kind.size; }
    size_t survey_bytes() const { return _blocks * _problem.kind.size; }

    /// Writes the best element of some blocks to their places in `bests`. Threads may share a row this way.
    void survey(uint8_t *bests, const uint8_t *row, size_t first_block, size_t count, uint8_t *scratch) const;

    /// Returns the winners' positions, best first. `bests` is the row's whole survey, or null to make one.
    const size_t *select(const uint8_t *row, const uint8_t *bests, uint8_t *scratch) const;

private:
    struct ListOffsets
    {
        size_t keys      = 0;
        size_t positions = 0;

        Candidates in(uint8_t *scratch) const
        {
            return {scratch + keys, reinterpret_cast<size_t *>(scratch + positions)};
        }
    };

    /// Lists the candidates of a row that is cut into blocks, and returns how many.
    size_t shortlist_blocks(const uint8_t *row, const uint8_t *bests, uint8_t *scratch) const;

    /// The same for any step and any data: the chosen blocks are packed, and then treated as one row.
    size_t shortlist_packed(const uint8_t *row, size_t blocks, uint8_t *scratch) const;

    /// Makes some elements of a row dense.
    void pack(uint8_t *to, const uint8_t *row, size_t first, size_t count) const;

    Problem _problem{};
    size_t  _step         = 0;
    size_t  _block_length = 0;
    size_t  _blocks       = 0;

    ListOffsets _list;
    ListOffsets _spare;
    size_t      _packed = 0;
    size_t      _bests  = 0;

    Kernel<BestOfBlocks>   _best_of_blocks;
    Kernel<Shortlist>      _shortlist;
    Kernel<FilterBlocks>   _filter_blocks;
    Kernel<SortCandidates> _sort;
};
}}} // namespace arm_compute::sheaf::cpu
