#include "src/cpu/topk/RowSelector.h"

#include "src/cpu/CopyElements.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
// About length / block + k * block elements are read twice, which is least at the square root of length / k. Each block
// has a cost of its own too, so a little more than that is best.
size_t RowSelector::best_block_length(const RowFormat &format)
{
    constexpr size_t shortest_row_bytes = size_t{16} << 10U;
    constexpr size_t blocks_per_winner  = 4;

    const size_t per_winner = format.length / format.k;
    size_t       block      = std::max(BestOfBlocks::granule / format.kind.size, group_length);
    if (format.length < shortest_row_bytes / format.kind.size || per_winner < blocks_per_winner * block)
        return 0;
    while (block / 4 < per_winner / block)
        block *= 2;
    return block;
}

RowSelector::RowSelector(const RowFormat &format, size_t step, size_t block_length, Isa isa, WorkspaceLayout &scratch)
    : _format(format), _step(step), _block_length(block_length),
      _blocks(block_length == 0 ? 0 : format.length / block_length),
      _shortlist(find_kernel<Shortlist>(isa, format.kind)), _sort(find_kernel<SortCandidates>(isa, format.kind.size))
{
    if (_blocks != 0)
    {
        _best_of_blocks = find_kernel<BestOfBlocks>(isa, format.kind);
        _filter_blocks  = find_kernel<FilterBlocks>(isa, format.kind);
    }
    const size_t size = format.kind.size;
    for (ListOffsets *list : {&_list, &_spare})
    {
        list->keys      = scratch.add(Shortlist::key_room(format.length, format.k), size);
        list->positions = scratch.add(Shortlist::position_room(format.length, format.k), sizeof(size_t));
    }
    const size_t of_blocks = (Shortlist::most(format.k) + 1) * _block_length;
    _packed                = scratch.add(_blocks != 0 ? of_blocks : is_dense() ? 0 : format.length, size);
    _block_maxima          = scratch.add(_blocks, size);
}

void RowSelector::find_block_maxima(uint8_t *maxima, const uint8_t *first, size_t step, size_t count,
                                    uint8_t *scratch) const
{
    const size_t size = _format.kind.size;
    if (step == size)
        return _best_of_blocks(maxima, first, _block_length * size, count, _format.rule);
    for (size_t block = 0; block < count; ++block)
    {
        copy_elements(scratch + _packed, size, first + block * _block_length * step, step, _block_length, size);
        _best_of_blocks(maxima + block * size, scratch + _packed, _block_length * size, size_t{1}, _format.rule);
    }
}

const size_t *RowSelector::select(const uint8_t *row, const uint8_t *block_maxima, uint8_t *scratch) const
{
    const Candidates list = _list.in(scratch);
    if (_blocks == 0 && !is_dense())
    {
        copy_elements(scratch + _packed, _format.kind.size, row, _step, _format.length, _format.kind.size);
        row = scratch + _packed;
    }
    const size_t     count  = _blocks == 0 ? _shortlist(list, row, _format.length, _format.k, _format.rule)
                                           : shortlist_blocks(row, block_maxima, scratch);
    const Candidates sorted = _spare.in(scratch);
    _sort(sorted, list, count, _format.k);
    return sorted.positions;
}

size_t RowSelector::shortlist_blocks(const uint8_t *row, const uint8_t *block_maxima, uint8_t *scratch) const
{
    if (block_maxima == nullptr)
    {
        find_block_maxima(scratch + _block_maxima, row, _step, _blocks, scratch);
        block_maxima = scratch + _block_maxima;
    }
    const Candidates chosen = _spare.in(scratch);
    const size_t     blocks = _shortlist(chosen, block_maxima, _blocks, _format.k, _format.rule);
    size_t           count  = 0;
    if (_filter_blocks && is_dense())
    {
        count = _filter_blocks(_list.in(scratch), Shortlist::most(_format.k),
                               BlockedRow{row, _format.length, _block_length}, chosen, blocks, _format.rule);
    }
    return count != 0 ? count : shortlist_packed(row, blocks, scratch);
}

size_t RowSelector::shortlist_packed(const uint8_t *row, size_t blocks, uint8_t *scratch) const
{
    const Candidates chosen = _spare.in(scratch);
    // The ragged end has no maximum on record, so it is always read.
    chosen.positions[blocks] = _blocks;
    const size_t ragged      = _format.length - _blocks * _block_length;

    const size_t   size   = _format.kind.size;
    uint8_t *const packed = scratch + _packed;
    for (size_t number = 0; number < blocks + (ragged == 0 ? 0 : 1); ++number)
    {
        copy_elements(packed + number * _block_length * size, size,
                      row + chosen.positions[number] * _block_length * _step, _step,
                      number < blocks ? _block_length : ragged, size);
    }
    const Candidates list  = _list.in(scratch);
    const size_t     count = _shortlist(list, packed, blocks * _block_length + ragged, _format.k, _format.rule);

    const int shift = __builtin_ctzll(_block_length);
    for (size_t *position = list.positions; position != list.positions + count; ++position)
        *position = chosen.positions[*position >> shift] << shift | (*position & (_block_length - 1));
    return count;
}
}}} // namespace arm_compute::sheaf::cpu
