#include "src/gpu/cl/BlockList.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument counts{Argument::Workspace, 2};

constexpr size_t least_chunk = 32;  ///< The entries per work-item that repay the scans of a pass.
constexpr size_t many_groups = 256; ///< Each group of a pass reads the counts of all the others.

/// The digits can hold `cells` itself, so NOWHERE, which is all ones, sorts apart from every destination.
size_t passes_for(size_t cells)
{
    return divide_up(bit_width(cells), SORT_BITS);
}
} // namespace

Argument BlockList::reserve(size_t list) const
{
    recipe.require_countable(entries(), "indices to sort");
    recipe.reserve(lists[list], entries(), 2 * (recipe.is_general() ? sizeof(uint64_t) : sizeof(uint32_t)));
    return lists[list];
}

void BlockList::list(Argument claims) const
{
    Arrays          arrays = axes;
    const IndexArgs args{sweep_of(blocks, arrays, whole_blocks), indexing, gate};
    recipe.launch(program, "list_blocks", work_of(args.sweep), args, arrays,
                  {Argument::State, indices, reserve(0), claims, {Argument::Number, cell_shift}});
}

Argument BlockList::sort() const
{
    // A group counts its entries in 16 bits.
    const size_t group = recipe.group_size(Family::Scatter);
    const size_t chunk = std::clamp<size_t>(divide_up(entries(), many_groups * group), least_chunk, UINT16_MAX / group);
    const size_t passes = passes_for(cells);
    SortPass     pass{gate, entries(), chunk, divide_up(entries(), chunk * group), cell_shift};
    const Work   work{pass.groups * group, chunk + pass.groups};
    recipe.reserve(counts, pass.groups * SORT_DIGITS, sizeof(uint32_t));
    for (size_t number = 0; number < passes; ++number, pass.shift += SORT_BITS)
    {
        const Argument from = reserve(number % 2);
        recipe.launch(program, "count_digits", work, pass, {}, {Argument::State, from, counts});
        recipe.launch(program, "move_by_digit", work, pass, {},
                      {Argument::State, from, counts, reserve(1 - number % 2)});
    }
    return lists[passes % 2];
}

Argument BlockList::list_and_sort() const
{
    const size_t   group  = recipe.group_size(Family::Scatter);
    const size_t   chunk  = divide_up(entries(), group);
    Arrays         arrays = axes;
    const SortArgs args{lines_of(blocks, arrays), indexing, {gate, entries(), chunk, 1, cell_shift}, passes_for(cells)};
    recipe.launch(program, "list_and_sort", {group, chunk}, args, arrays,
                  {Argument::State, indices, reserve(0), reserve(1)});
    return lists[args.passes % 2];
}
}}} // namespace arm_compute::sheaf::gpu
