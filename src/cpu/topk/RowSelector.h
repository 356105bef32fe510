#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/WorkspaceLayout.h"
#include "src/cpu/topk/RowFormat.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Finds the winners of one row at a time: a shortlist, then a sort of that.
///
/// A row that is long beside k is first cut into blocks. Its k best elements lie in its k best blocks, ties included,
/// so one pass finds the maximum of each block, and only the shortlisted blocks are read again. "Maximum" is by the
/// operator's order, and so is the least value when the smallest are sought.
class RowSelector
{
public:
    /// A power of two, or 0 if blocks do not pay.
    static size_t best_block_length(const RowFormat &format);

    /// Adds its buffers to `scratch`. Rows will have `step` bytes from one element to the next.
    RowSelector(const RowFormat &format, size_t step, size_t block_length, Isa isa, WorkspaceLayout &scratch);

    /// How many whole blocks a row has, or 0 if it is not cut.
    size_t blocks() const { return _blocks; }
    size_t block_length() const { return _block_length; }
    bool   is_dense() const { return _step == _format.kind.size; }

    /// Writes the maxima of `count` blocks, whose elements are `step` bytes apart. Only strided ones need scratch.
    void find_block_maxima(uint8_t *maxima, const uint8_t *first, size_t step, size_t count, uint8_t *scratch) const;

    /// Returns the winners' positions, best first. `block_maxima` has those of the whole row, or is null.
    const size_t *select(const uint8_t *row, const uint8_t *block_maxima, uint8_t *scratch) const;

private:
    struct ListOffsets
    {
        size_t keys;
        size_t positions;

        Candidates in(uint8_t *scratch) const
        {
            return {scratch + keys, reinterpret_cast<size_t *>(scratch + positions)};
        }
    };

    /// Lists the candidates of a row that is cut into blocks, and returns how many.
    size_t shortlist_blocks(const uint8_t *row, const uint8_t *block_maxima, uint8_t *scratch) const;

    /// The same for any step and any data: the chosen blocks are packed, and then treated as one row.
    size_t shortlist_packed(const uint8_t *row, size_t blocks, uint8_t *scratch) const;

    RowFormat _format;
    size_t    _step;
    size_t    _block_length;
    size_t    _blocks;

    ListOffsets _list;
    ListOffsets _spare;
    size_t      _packed;
    size_t      _block_maxima;

    Kernel<BestOfBlocks>   _best_of_blocks;
    Kernel<FilterBlocks>   _filter_blocks;
    Kernel<Shortlist>      _shortlist;
    Kernel<SortCandidates> _sort;
};
}}} // namespace arm_compute::sheaf::cpu
