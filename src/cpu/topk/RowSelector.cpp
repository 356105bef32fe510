#include "src/cpu/topk/RowSelector.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// A power of two, or 0 if blocks do not pay. About length / block + k * block elements are read twice, which is least
/// at the square root of length / k. Each block has a cost of its own too, so a little more than that is best.
size_t block_length_for(const Problem &problem)
{
    constexpr size_t shortest_row_bytes = size_t{16} << 10U;
    constexpr size_t blocks_per_winner  = 4;

    const size_t per_winner = problem.length / problem.k;
    size_t       block      = std::max(BestOfBlocks::granule / problem.kind.size, group_length);
    if (problem.length < shortest_row_bytes / problem.kind.size || per_winner < blocks_per_winner * block)
    {
        return 0;
    }
    while (block / 4 < per_winner / block)
    {
        block *= 2;
    }
    return block;
}
} // namespace

void RowSelector::configure(const Problem &problem, size_t step, Layout &scratch)
{
    const size_t size = problem.kind.size;
    _problem          = problem;
    _step             = step;
    _block_length     = block_length_for(problem);
    _blocks           = _block_length == 0 ? 0 : problem.length / _block_length;
    _best_of_blocks   = find_kernel<BestOfBlocks>(problem.kind);
    _shortlist        = find_kernel<Shortlist>(problem.kind);
    _filter_blocks    = find_kernel<FilterBlocks>(problem.kind);
    _sort             = find_kernel<SortCandidates>(size);

    for (ListOffsets *list : {&_list, &_spare})
    {
        list->keys      = scratch.add(Shortlist::key_room(problem.length, problem.k), size);
        list->positions = scratch.add(Shortlist::position_room(problem.length, problem.k), sizeof(size_t));
    }
    const size_t of_blocks = (Shortlist::most(problem.k) + 1) * _block_length;
    _packed                = scratch.add(_blocks != 0 ? of_blocks : step != size ? problem.length : 0, size);
    _bests                 = scratch.add(_blocks, size);
}

void RowSelector::survey(uint8_t *bests, const uint8_t *row, size_t first_block, size_t count, uint8_t *scratch) const
{
    const size_t size = _problem.kind.size;
    if (_step == size)
    {
        _best_of_blocks(bests + first_block * size, row + first_block * block_bytes(), block_bytes(), count,
                        _problem.rule);
        return;
    }
    for (size_t block = first_block; block < first_block + count; ++block)
    {
        pack(scratch + _packed, row, block * _block_length, _block_length);
        _best_of_blocks(bests + block * size, scratch + _packed, block_bytes(), size_t{1}, _problem.rule);
    }
}

const size_t *RowSelector::select(const uint8_t *row, const uint8_t *bests, uint8_t *scratch) const
{
    const Candidates list = _list.in(scratch);
    if (_blocks == 0 && _step != _problem.kind.size)
    {
        pack(scratch + _packed, row, 0, _problem.length);
        row = scratch + _packed;
    }
    const size_t     count  = _blocks == 0 ? _shortlist(list, row, _problem.length, _problem.k, _problem.rule)
                                           : shortlist_blocks(row, bests, scratch);
    const Candidates sorted = _spare.in(scratch);
    _sort(sorted, list, count, _problem.k);
    return sorted.positions;
}

size_t RowSelector::shortlist_blocks(const uint8_t *row, const uint8_t *bests, uint8_t *scratch) const
{
    if (bests == nullptr)
    {
        survey(scratch + _bests, row, 0, _blocks, scratch);
        bests = scratch + _bests;
    }
    const Candidates chosen = _spare.in(scratch);
    const size_t     blocks = _shortlist(chosen, bests, _blocks, _problem.k, _problem.rule);
    size_t           count  = 0;
    if (_filter_blocks && _step == _problem.kind.size)
    {
        count = _filter_blocks(_list.in(scratch), Shortlist::most(_problem.k),
                               BlockedRow{row, _problem.length, _block_length}, chosen, blocks, _problem.rule);
    }
    return count != 0 ? count : shortlist_packed(row, blocks, scratch);
}

size_t RowSelector::shortlist_packed(const uint8_t *row, size_t blocks, uint8_t *scratch) const
{
    const Candidates chosen = _spare.in(scratch);
    // The ragged end has no best element on record, so it is always read.
    chosen.positions[blocks] = _blocks;
    const size_t ragged      = _problem.length - _blocks * _block_length;

    uint8_t *const packed = scratch + _packed;
    for (size_t number = 0; number < blocks + (ragged == 0 ? 0 : 1); ++number)
    {
        pack(packed + number * block_bytes(), row, chosen.positions[number] * _block_length,
             number < blocks ? _block_length : ragged);
    }
    const Candidates list  = _list.in(scratch);
    const size_t     count = _shortlist(list, packed, blocks * _block_length + ragged, _problem.k, _problem.rule);

    const int shift = __builtin_ctzll(_block_length);
    for (size_t *position = list.positions; position != list.positions + count; ++position)
    {
        *position = chosen.positions[*position >> shift] << shift | (*position & (_block_length - 1));
    }
    return count;
}

void RowSelector::pack(uint8_t *to, const uint8_t *row, size_t first, size_t count) const
{
    copy_elements(to, _problem.kind.size, row + first * _step, _step, count, _problem.kind.size);
}
}}} // namespace arm_compute::sheaf::cpu
