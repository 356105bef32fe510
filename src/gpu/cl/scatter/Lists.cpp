/// \file
/// The strategies that list the blocks with their destinations, and then claim those or sort by them.
#include "src/gpu/cl/scatter/Scatter.h"

#include <algorithm>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument lists[] = {{Argument::Workspace, 0}, {Argument::Workspace, 1}};
constexpr Argument counts{Argument::Workspace, 2};
constexpr Argument claims{Argument::Workspace, 2};
constexpr Argument carries[] = {{Argument::Workspace, 3}, {Argument::Workspace, 4}};

constexpr size_t few_blocks        = 4096; ///< One work-group sorts these in less time than the launches of many take.
constexpr size_t least_chunk       = 32;   ///< The entries per work-item that repay the scans of a pass.
constexpr size_t many_groups       = 256;  ///< Each group of a pass reads the counts of all the others.
constexpr size_t claims_per_update = 8;    ///< Bytes for each byte of the updates, so that the cost follows those.

/// The list of the blocks of a nest, and the launches that make and read it.
class List
{
public:
    /// `gate` holds for all its launches, and the scatter's own for those that write dst.
    List(const Scatter &scatter, const Nest &nest, Word gate)
        : _scatter(scatter), _recipe(scatter.recipe), _nest(nest), _blocks(nest.without_slices()),
          _entries(_blocks.iterations()), _gate(gate), _cell_shift(bit_width(std::max(nest.block, stride_grain())) - 1),
          _cells((scatter.last_offset(_blocks) >> _cell_shift) + 1)
    {
        _blocks.origin = {0, nest.origin.index, 0, 0};
    }

    size_t cells() const { return _cells; }

    /// Makes room for the entries in one of the lists.
    Argument reserve(size_t list) const
    {
        _recipe.require_countable(_entries, "indices to sort");
        _recipe.reserve(lists[list], _entries, 2 * (_recipe.is_general() ? sizeof(uint64_t) : sizeof(uint32_t)));
        return lists[list];
    }

    void list(Argument claimed = {}) const
    {
        Arrays          arrays = _scatter.picks.arrays();
        const IndexArgs args{sweep_of(_blocks, arrays, whole_blocks), _scatter.picks.indexing(), _gate};
        _recipe.launch(_scatter.picks.program(), "list_blocks", work_of(args.sweep), args, arrays,
                       {Argument::State, Scatter::indices, reserve(0), claimed, {Argument::Number, _cell_shift}});
    }

    /// Returns the sorted list.
    Argument list_and_sort() const
    {
        const size_t   group  = _recipe.group_size(Family::Scatter);
        const size_t   chunk  = divide_up(_entries, group);
        Arrays         arrays = _scatter.picks.arrays();
        const SortArgs args{
            lines_of(_blocks, arrays), _scatter.picks.indexing(), {_gate, _entries, chunk, 1, _cell_shift}, passes()};
        _recipe.launch(_scatter.picks.program(), "list_and_sort", {group, chunk}, args, arrays,
                       {Argument::State, Scatter::indices, reserve(0), reserve(1)});
        return lists[passes() % 2];
    }

    /// Sorts the first list, and returns the result.
    Argument sort() const
    {
        // A group counts its entries in 16 bits.
        const size_t group = _recipe.group_size(Family::Scatter);
        const size_t chunk =
            std::clamp<size_t>(divide_up(_entries, many_groups * group), least_chunk, UINT16_MAX / group);
        SortPass   pass{_gate, _entries, chunk, divide_up(_entries, chunk * group), _cell_shift};
        const Work work{pass.groups * group, chunk + pass.groups};
        _recipe.reserve(counts, pass.groups * SORT_DIGITS, sizeof(uint32_t));
        for (size_t number = 0; number < passes(); ++number, pass.shift += SORT_BITS)
        {
            const Argument from = reserve(number % 2);
            _recipe.launch(_scatter.picks.program(), "count_digits", work, pass, {}, {Argument::State, from, counts});
            _recipe.launch(_scatter.picks.program(), "move_by_digit", work, pass, {},
                           {Argument::State, from, counts, reserve(1 - number % 2)});
        }
        return lists[passes() % 2];
    }

    /// Applies the blocks to dst, from a sorted list or from one with claims.
    void apply(Argument list, Argument claimed = {}) const
    {
        Arrays arrays{};
        if (_scatter.is_update())
        {
            const ListArgs args = args_for(0, _entries, arrays);
            _recipe.launch(_scatter.combiner(), "copy_last_blocks", work_of(args.sweep), args, arrays,
                           {Argument::State, Scatter::dst, list, Scatter::updates, claimed});
            return;
        }

        // A run may be as long as the window, and then its few work-items do all the work of a launch.
        const size_t pieces = _nest.iterations() / _entries * divide_up(_nest.block, _scatter.piece());
        const size_t window = std::min<size_t>(most_serial_steps / args_for(0, _entries, arrays).sweep.steps,
                                               divide_up(most_steps_per_launch, pieces));
        if (_scatter.has_wide_sums() && window < _entries)
        {
            _recipe.reserve(carries[0], pieces, CARRY_BYTES);
            _recipe.reserve(carries[1], pieces, CARRY_BYTES);
        }
        for (size_t number = 0; number * window < _entries; ++number)
        {
            const ListArgs args = args_for(number * window, std::min((number + 1) * window, _entries), arrays);
            if (_scatter.has_wide_sums())
            {
                _recipe.launch(_scatter.combiner(), "sum_runs", work_of(args.sweep), args, arrays,
                               {Argument::State, Scatter::dst, list, Scatter::updates, carries[number % 2],
                                carries[1 - number % 2]});
            }
            else
            {
                _recipe.launch(_scatter.combiner(), "combine_runs", work_of(args.sweep), args, arrays,
                               {Argument::State, Scatter::dst, list, Scatter::updates});
            }
        }
    }

private:
    /// The greatest power of two that divides the offset of every destination.
    size_t stride_grain() const
    {
        size_t strides = _scatter.picks.indexing().first_axis.stride;
        for (const KernelAxis &axis : _scatter.picks.arrays().later_axes)
        {
            strides |= axis.stride;
        }
        for (const Loop &loop : _blocks.loops)
        {
            strides |= loop.strides.table;
        }
        return strides & -strides;
    }

    /// The digits can hold `_cells` itself, so NOWHERE, which is all ones, sorts apart from every destination.
    size_t passes() const { return divide_up(bit_width(_cells), SORT_BITS); }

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
        ListArgs args{sweep_of(nest, arrays, _scatter.piece()),
                      _gate | _scatter.gate,
                      _scatter.reduction,
                      _entries,
                      end,
                      _cell_shift};
        args.sweep.along.index += nest.block > _scatter.piece() ? 1 : 0;
        return args;
    }

    const Scatter &_scatter;
    Recipe        &_recipe;
    Nest           _nest;
    Nest           _blocks; ///< Without slices, and with offsets from the first element of dst and of the updates.
    size_t         _entries;
    Word           _gate;
    size_t         _cell_shift;
    size_t         _cells; ///< One past the last destination's offset, shifted right by _cell_shift.
};
} // namespace

bool suits_sort_in_group(const Scatter &scatter)
{
    return scatter.nest.without_slices().iterations() <= few_blocks;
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
           List(scatter, scatter.nest, 0).cells() * sizeof(uint32_t) <=
               std::min(claims_per_update * update_bytes, scatter.recipe.limits().largest_buffer);
}

const char *write_claims(const Scatter &scatter)
{
    const List list(scatter, scatter.nest, 0);
    scatter.recipe.reserve(claims, list.cells(), sizeof(uint32_t));
    scatter.fill_with_zeros(claims, list.cells() * sizeof(uint32_t));
    list.list(claims);
    scatter.start_dst();
    list.apply(lists[0], claims);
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
    Arrays          arrays = scatter.picks.arrays();
    const IndexArgs args{sweep_of(elements, arrays, whole_blocks), scatter.picks.indexing(), 0};
    scatter.recipe.launch(scatter.picks.program(), "list_rows", work_of(args.sweep), args, arrays,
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
