/// \file
/// TopK first brings each row down to some sorted runs, and then merges those, keeping k. For a k that fits in
/// registers, the runs are the best of each work-item. For a larger one, radix selection finds the candidates,
/// and in a long row it searches only the strided groups that can hold one.
#include "src/gpu/cl/RecipeWriter.h"
#include "src/gpu/cl/Sweeps.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <cmath>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument src{Argument::Operand, 0};
constexpr Argument values{Argument::Operand, 1};
constexpr Argument indices{Argument::Operand, 2};
constexpr Argument lists[] = {{Argument::Workspace, 0}, {Argument::Workspace, 1}};
constexpr Argument bins{Argument::Workspace, 2};
constexpr Argument bounds{Argument::Workspace, 3};

// These come from the sizes of Mali and Adreno GPUs, and have not been tuned on any.
constexpr size_t least_share       = 32;   ///< Elements per work-item, below which a row is not worth splitting.
constexpr size_t least_group_share = 256;  ///< The same over work-groups, which makes each pass a launch.
constexpr size_t most_share        = 4096; ///< Keeps all the passes of a selection within the serial steps of a launch.
constexpr size_t least_candidates  = 48;
constexpr size_t least_group_members = 8;   ///< With fewer, two short selections cost as much as a long one.
constexpr size_t merge_loads         = 128; ///< The most entries that a work-item reads to rank its own.

class Ranking
{
public:
    Ranking(Recipe &recipe, const plan::TopKPlan &plan, const plan::RowNest &nest)
        : _recipe(recipe), _type(plan.values.data_type), _size(plan::size_of(_type)), _rows(plan::iterations(nest.rows))
    {
        plan::LoopNest rows;
        rows.loops           = nest.rows;
        _args.has_sign       = plan::has_sign(_type);
        _args.infinity       = plan::infinity_of(_type) >> (_size == sizeof(uint64_t) ? 32 : 0);
        _args.is_largest     = plan.largest;
        _args.index_size     = plan::size_of(plan.indices.data_type);
        _args.has_values     = recipe.info(values) != nullptr;
        _args.length         = plan.length;
        _args.k              = plan.k;
        _args.place_bits     = divide_up(bit_width(plan.length), SELECT_BITS) * SELECT_BITS;
        _args.rows           = count_of(_rows);
        _args.along          = {nest.along.table, nest.along.index, nest.along.stream, 0};
        _args.row_starts     = lines_of({recipe, rows, origin_of(recipe, src, indices, values)}, _arrays);
        _rows_are_neighbours = !nest.rows.empty() && nest.rows[0].table < nest.along.table;
    }

    /// Returns the name of the strategy.
    const char *write(bool can_select)
    {
        // Room for more than k lets the selection stop before it has told the k-th from its near neighbours.
        const size_t candidates = std::max<size_t>(least_candidates, _args.k + _args.k / 2);
        const char  *strategy   = nullptr;
        if (!can_select || _args.k <= FEW || 2 * candidates > _args.length)
        {
            strategy = _args.k <= FEW ? "keep_few" : "merge_sort";
            keep_few();
        }
        // Groups of this many members make the two selections equally long.
        else if (const auto members = static_cast<size_t>(std::sqrt(_args.length / candidates));
                 members >= least_group_members)
        {
            strategy = "strided_groups+select";
            narrow_to_strided_groups(members / QUAD * QUAD, candidates);
            select(candidates);
        }
        else
        {
            strategy = "select";
            select(candidates);
        }
        while (_args.written != 0)
        {
            merge();
        }
        return strategy;
    }

private:
    void launch(Family family, const char *kernel, Work work, std::initializer_list<Argument> arguments)
    {
        _recipe.launch({family, _type}, kernel, work, _args, _arrays, arguments);
    }

    /// Into how many parts to cut each row, so that the device is full but each work-item keeps `least` elements.
    size_t parts_per_row(size_t length, size_t items_per_part, size_t least) const
    {
        const size_t wanted = divide_up(items_per_unit * _recipe.limits().compute_units, _rows * items_per_part);
        return std::max(std::min(length / (least * items_per_part), wanted),
                        divide_up(length, most_share * items_per_part));
    }

    /// Sets what the next launch writes for each row, and returns where. One run is the result.
    Argument write_runs(size_t entries, size_t run)
    {
        _args.kept    = run;
        _args.written = entries <= run ? 0 : entries;
        _last         = lists[_lists_written++ % 2];
        _recipe.reserve(_last, _rows * _args.written, 2 * std::max(_size, sizeof(uint32_t)));
        return _last;
    }

    void keep_few()
    {
        const size_t   length = _args.length;
        const size_t   parts  = _args.k <= FEW ? parts_per_row(length, 1, least_share) : divide_up(length, FEW);
        const size_t   run    = std::min<size_t>(_args.k, FEW);
        const Argument to     = write_runs(parts * run, run);
        _args.parts           = count_of(parts);
        _args.rows_first      = _rows_are_neighbours;
        launch(Family::Rank, "keep_few", {_rows * parts, divide_up(length, parts)}, {src, to, values, indices});
    }

    void narrow_to_strided_groups(size_t members, size_t candidates)
    {
        const size_t groups  = divide_up(_args.length, members);
        _args.strided_groups = _args.parts = count_of(groups);
        _args.rows_first                   = _rows_are_neighbours;
        const Argument maxima              = write_runs(groups, 1);
        launch(Family::Select, "find_group_maxima", {_rows * groups, members}, {src, maxima});

        select(candidates);
        const Argument chosen = _last;
        const Argument listed = write_runs(candidates * members, 1);
        _args.run             = candidates;
        _args.parts           = count_of(_args.written);
        launch(Family::Select, "list_groups", {_rows * _args.written, 2}, {src, chosen, listed});
    }

    /// From the entries of the last launch, or if this is the first from src.
    void select(size_t candidates)
    {
        const Argument from = _last;
        _args.are_listed    = _lists_written != 0;
        _args.searched      = _args.are_listed ? _args.written : _args.length;
        _args.rows_first    = false;

        const size_t   group  = _recipe.group_size(Family::Select);
        const size_t   parts  = parts_per_row(_args.searched, group, least_group_share);
        const size_t   share  = divide_up(_args.searched, parts * group);
        const size_t   passes = (8 * _size + _args.place_bits) / SELECT_BITS;
        const Argument to     = write_runs(candidates, 1);
        _args.parts           = count_of(parts);
        if (parts == 1)
        {
            _args.pass = passes;
            _recipe.reserve(bins, _rows, sizeof(uint32_t));
            launch(Family::Select, "select_in_group", {_rows * group, (passes + 1) * share}, {from, bins, to});
            return;
        }
        const size_t tallies = (passes + 1) * _rows;
        const Work   work{_rows * parts * group, share};
        _recipe.reserve(bins, tallies * SELECT_BINS, sizeof(uint32_t));
        _recipe.reserve(bounds, passes * _rows, sizeof(Bound));
        launch(Family::Select, "clear_bins", {tallies * group, 1}, {bins});
        for (_args.pass = 0; _args.pass < passes; ++_args.pass)
        {
            launch(Family::Select, "select_across_groups", work, {from, bounds, bins});
        }
        launch(Family::Select, "collect_across_groups", work, {from, bounds, bins, to});
    }

    void merge()
    {
        const Argument from    = _last;
        const size_t   entries = _args.written;
        _args.run              = _args.kept;
        _args.ways             = std::min(divide_up(entries, _args.run), merge_loads / bit_width(_args.run));
        _args.parts            = count_of(entries);
        _args.rows_first       = false;

        // A work-item searches the same entries as its neighbours, so most of its loads wait for no memory.
        const size_t   span = std::min<size_t>(_args.run * _args.ways, entries);
        const size_t   run  = std::min<size_t>(span, _args.k);
        const Argument to   = write_runs(entries / span * run + std::min(entries % span, run), run);
        launch(Family::Rank, "merge_runs", {_rows * entries, merge_loads / 8}, {from, src, to, values, indices});
    }

    Recipe  &_recipe;
    DataType _type;
    size_t   _size;
    size_t   _rows;
    TopKArgs _args{};
    Arrays   _arrays{};
    bool     _rows_are_neighbours = false;
    size_t   _lists_written       = 0;
    Argument _last                = src;
};

void write_top_k(Recipe &recipe, const plan::TopKPlan &plan)
{
    recipe.may_use({Family::Rank, plan.values.data_type});
    const bool          can_select = recipe.may_use({Family::Select, plan.values.data_type});
    const plan::RowNest nest = plan::row_nest(plan, *recipe.info(src), recipe.info(values), *recipe.info(indices));
    if (plan.k != 0 && plan::iterations(nest.rows) != 0)
    {
        recipe.require_countable(plan.length, "elements along the axis");
        recipe.strategy.name = Ranking(recipe, plan, nest).write(can_select);
    }
}
} // namespace

RecipeWriter writer_of(const plan::TopKPlan &plan)
{
    constexpr auto declared = plan::TopKPlan::parameters();
    return {plan.report,
            {{{declared[0]}, {declared[1], plan.values}, {declared[2], plan.indices}}},
            [plan](Recipe &recipe) { write_top_k(recipe, plan); },
            nullptr};
}
}}} // namespace arm_compute::sheaf::gpu
