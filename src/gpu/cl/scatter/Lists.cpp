/// \file
/// The strategies that list the blocks with their destinations, and then claim those or sort by them.
#include "src/gpu/cl/BlockList.h"
#include "src/gpu/cl/scatter/Scatter.h"

#include <algorithm>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument claims{Argument::Workspace, 2};
constexpr Argument carries[] = {{Argument::Workspace, 3}, {Argument::Workspace, 4}};

constexpr size_t claims_per_update  = 8;  ///< Bytes for each byte of the updates, so that the cost follows those.
constexpr size_t most_runs_per_item = 16; ///< With more, a few long runs would have too few work-items.

/// The greatest power of two that divides the offset of every destination.
size_t stride_grain(const Indices &indexer, const Nest &blocks)
{
    size_t strides = indexer.indexing().first_axis.stride;
    for (const KernelAxis &axis : indexer.arrays().later_axes)
    {
        strides |= axis.stride;
    }
    for (const Loop &loop : blocks.loops)
    {
        strides |= loop.strides.table;
    }
    return strides & -strides;
}

/// Its offsets count from the first element of dst and of the updates.
BlockList block_list_of(const Scatter &scatter, const Nest &nest, Word gate)
{
    const Indices &indexer = scatter.indexer;
    Nest           blocks  = nest.without_slices();
    blocks.origin          = {0, nest.origin.index, 0, 0};
    const size_t shift     = bit_width(std::max(nest.block, stride_grain(indexer, blocks))) - 1;
    const size_t cells     = (scatter.last_offset(blocks) >> shift) + 1;
    return {
        scatter.recipe, indexer.program(), Scatter::indices, indexer.indexing(), indexer.arrays(), blocks, gate, shift,
        cells};
}

/// The list of a scatter's blocks, and the launches that apply it.
class List : public BlockList
{
public:
    /// `its_gate` holds for all its launches, and the scatter's own for those that write dst.
    List(const Scatter &scatter, const Nest &nest, Word its_gate)
        : BlockList(block_list_of(scatter, nest, its_gate)), _scatter(scatter), _nest(nest)
    {}

    /// Applies the blocks to dst, from a sorted list or from one with claims.
    void apply(Argument listed, Argument claimed = {}) const
    {
        Arrays arrays{};
        if (_scatter.is_update())
        {
            const ListArgs args = args_for(0, entries(), arrays);
            recipe.launch(_scatter.combiner(), "copy_last_blocks", work_of(args.sweep), args, arrays,
                          {Argument::State, Scatter::dst, listed, Scatter::updates, claimed});
            return;
        }

        // A run may be as long as the window, and then its few work-items do all the work of a launch.
        const size_t pieces = _nest.iterations() / entries() * divide_up(_nest.block, _scatter.piece());
        const size_t window = std::min<size_t>(most_serial_steps / args_for(0, entries(), arrays).sweep.steps,
                                               divide_up(most_steps_per_launch, pieces));
        if (_scatter.has_wide_sums() && window < entries())
        {
            recipe.reserve(carries[0], pieces, CARRY_BYTES);
            recipe.reserve(carries[1], pieces, CARRY_BYTES);
        }
        for (size_t number = 0; number * window < entries(); ++number)
        {
            const ListArgs args = args_for(number * window, std::min((number + 1) * window, entries()), arrays);
            if (_scatter.has_wide_sums())
            {
                recipe.launch(_scatter.combiner(), "sum_runs", work_of(args.sweep), args, arrays,
                              {Argument::State, Scatter::dst, listed, Scatter::updates, carries[number % 2],
                               carries[1 - number % 2]});
            }
            else
            {
                recipe.launch(_scatter.combiner(), "combine_runs", work_of(args.sweep), args, arrays,
                              {Argument::State, Scatter::dst, listed, Scatter::updates});
            }
        }
    }

private:
    /// Each step of a reduction walks a run, so a long list with more steps would need more windows.
    size_t most_steps() const
    {
        return _scatter.is_update() ? most_steps_per_item
                                    : std::clamp<size_t>(most_serial_steps / entries(), STEPS, most_runs_per_item);
    }

    /// Sweeps every slice of some entries. One loop over the entries takes the place of those that were listed.
    ListArgs args_for(size_t begin, size_t end, Arrays &arrays) const
    {
        const Loop over_entries{end - begin, {0, 0, 0, 1}};
        Nest       nest        = _nest;
        size_t     pieces      = divide_up(nest.block, _scatter.piece());
        bool       has_entries = false;
        nest.origin            = {_nest.origin.table, 0, _nest.origin.stream, begin};
        nest.loops             = {};
        for (Loop loop : _nest.loops)
        {
            if (loop.is_slice())
            {
                loop.strides.index = std::exchange(pieces, pieces * loop.count);
                nest.loops.push_back(loop);
            }
            else if (!std::exchange(has_entries, true))
            {
                nest.loops.push_back(over_entries);
            }
        }
        ListArgs args{sweep_of(nest, arrays, _scatter.piece(), most_steps()),
                      gate | _scatter.gate,
                      _scatter.reduction,
                      entries(),
                      end,
                      cell_shift};
        if (nest.block > _scatter.piece())
        {
            args.sweep.along.index = 1;
            args.sweep.leap.index  = args.sweep.gap;
        }
        return args;
    }

    const Scatter &_scatter;
    Nest           _nest;
};
} // namespace

bool suits_sort_in_group(const Scatter &scatter)
{
    return BlockList::suits_one_group(scatter.nest.without_slices().iterations());
}

const char *write_sort_in_group(const Scatter &scatter)
{
    const List     list(scatter, scatter.nest, 0);
    const Argument sorted = list.list_and_sort();
    scatter.start_dst();
    list.apply(sorted);
    return "sort_in_group";
}

bool suits_claims(const Scatter &scatter)
{
    const size_t update_bytes = scatter.nest.iterations() * scatter.nest.block;
    return scatter.is_update() &&
           List(scatter, scatter.nest, 0).cells * sizeof(uint32_t) <=
               std::min(claims_per_update * update_bytes, scatter.recipe.limits().largest_buffer);
}

const char *write_claims(const Scatter &scatter)
{
    const List list(scatter, scatter.nest, 0);
    scatter.recipe.reserve(claims, list.cells, sizeof(uint32_t));
    scatter.fill_with_zeros(claims, list.cells * sizeof(uint32_t));
    list.list(claims);
    scatter.start_dst();
    list.apply(List::lists[0], claims);
    return "claims";
}

const char *write_sort(const Scatter &scatter)
{
    const List list(scatter, scatter.nest, 0);
    list.list();
    scatter.start_dst();
    list.apply(list.sort());
    return "sort";
}

bool suits_repeated_rows(const Scatter &scatter)
{
    const Nest &nest = scatter.nest;
    const Loop  row  = nest.loops.empty() ? Loop() : nest.loops[0];
    return row.count >= QUAD && !row.is_slice() && row.strides.table == nest.block && row.strides.stream == nest.block;
}

const char *write_repeated_rows(const Scatter &scatter)
{
    Nest rows = scatter.nest;
    rows.block *= rows.loops.take(0).count;
    const List list(scatter, rows, IF_ROWS_REPEAT);

    Nest elements          = scatter.nest.without_slices();
    elements.origin        = {0, elements.origin.index, 0, 0};
    Arrays          arrays = scatter.indexer.arrays();
    const IndexArgs args{sweep_of(elements, arrays, whole_blocks), scatter.indexer.indexing(), 0};
    scatter.recipe.launch(scatter.indexer.program(), "list_rows", work_of(args.sweep), args, arrays,
                          {Argument::State, Scatter::indices, list.reserve(0)});
    scatter.start_dst();
    list.apply(list.sort());
    return "repeated_rows";
}

const char *write_sort_if_rows_differ(const Scatter &scatter)
{
    const List list(scatter, scatter.nest, IF_ROWS_DIFFER);
    list.list();
    list.apply(list.sort());
    return "sort";
}
}}} // namespace arm_compute::sheaf::gpu
