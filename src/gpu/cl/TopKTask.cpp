/// \file
/// TopK first brings each row down to some sorted runs, and then merges those, keeping k. For a k that fits in
/// registers, the runs are the best of each work-item. For a larger one, radix selection finds the candidates,
/// and in a long row it searches only the combs that can hold one.
#include "src/gpu/cl/Sweeps.h"
#include "src/gpu/cl/Task.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <cmath>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr Argument src     = Argument::Operand0;
constexpr Argument values  = Argument::Operand1;
constexpr Argument indices = Argument::Operand2;
constexpr Argument bins    = Argument::Workspace2;
constexpr Argument bounds  = Argument::Workspace3;

// These come from the sizes of Mali and Adreno GPUs, and have not been tuned on any.
constexpr size_t items_per_unit    = 1024; ///< The work-items that keep a compute unit busy.
constexpr size_t least_share       = 32;   ///< Elements per work-item, below which a row is not worth splitting.
constexpr size_t least_group_share = 64;   ///< The same, for the selection's split over work-groups.
constexpr size_t least_candidates  = 48;
constexpr size_t least_teeth       = 8;   ///< With fewer, two short selections cost as much as a long one.
constexpr size_t merge_loads       = 128; ///< The most entries that a work-item reads to rank its own.

class Ranking
{
public:
    Ranking(Recipe &recipe, const plan::TopKPlan &plan, const plan::RowNest &nest)
        : _recipe(recipe), _program{Family::TopK, plan.values.data_type}, _rows(plan::iterations(nest.rows))
    {
        const DataType type  = plan.values.data_type;
        const size_t   size  = data_size_from_type(type);
        const uint64_t top   = uint64_t{1} << (8 * size - 1);
        _job.sign            = plan::has_sign(type) || is_data_type_float(type) ? top : 0;
        _job.infinity        = plan::infinity_of(type);
        _job.key_mask        = top | (top - 1);
        _job.inversion       = plan.largest ? 0 : ~uint64_t{0};
        _job.size            = size;
        _job.index_size      = data_size_from_type(plan.indices.data_type);
        _job.has_values      = recipe.info(values) != nullptr;
        _job.length          = plan.length;
        _job.k               = plan.k;
        _job.place_bits      = divide_up(bit_width(plan.length), SELECT_BITS) * SELECT_BITS;
        _job.rows            = count_of(_rows);
        _job.along           = strides_of(nest.along);
        _job.row_starts      = loops_of(nest.rows, origin_of(recipe, src, indices, values));
        _rows_are_neighbours = !nest.rows.empty() && nest.rows[0].table < nest.along.table;
    }

    void write()
    {
        // Room for more than k lets the selection stop before it has told the k-th from its near neighbours.
        const size_t candidates = std::max<size_t>(least_candidates, size_t{_job.k} + _job.k / 2);
        if (_job.k > FEW && 2 * candidates <= _job.length)
        {
            // This many teeth make the two selections equally long.
            const auto teeth = static_cast<size_t>(std::sqrt(_job.length / candidates));
            if (teeth >= least_teeth)
            {
                narrow_to_combs(teeth, candidates);
            }
            select(candidates);
        }
        else
        {
            keep_few();
        }
        while (_job.written != 0)
        {
            merge();
        }
    }

private:
    /// Into how many parts to cut each row, so that the device is full but each part keeps `least` elements.
    size_t parts_per_row(size_t length, size_t items_per_part, size_t least) const
    {
        const size_t wanted = divide_up(items_per_unit * _recipe.limits().compute_units, _rows * items_per_part);
        return std::clamp<size_t>(length / (least * items_per_part), 1, wanted);
    }

    /// Sets what the next launch writes for each row, and returns where. One run is the result.
    Argument write_runs(size_t entries, size_t run)
    {
        _job.kept    = run;
        _job.written = entries <= run ? 0 : entries;
        _last        = _last == Argument::Workspace0 ? Argument::Workspace1 : Argument::Workspace0;
        _recipe.reserve(_last, _rows * _job.written, 2 * std::max<size_t>(_job.size, sizeof(uint32_t)));
        return _last;
    }

    void keep_few()
    {
        const size_t   parts = _job.k <= FEW ? parts_per_row(_job.length, 1, least_share) : divide_up(_job.length, FEW);
        const size_t   run   = std::min<size_t>(_job.k, FEW);
        const Argument to    = write_runs(parts * run, run);
        _job.parts           = count_of(parts);
        _job.rows_first      = _rows_are_neighbours;
        _recipe.launch(_program, "keep_few", _rows * parts, _job, {src, to, values, indices});
    }

    void narrow_to_combs(size_t teeth, size_t candidates)
    {
        const size_t combs = divide_up(_job.length, teeth);
        _job.combs = _job.parts = count_of(combs);
        _job.rows_first         = _rows_are_neighbours;
        const Argument maxima   = write_runs(combs, 1);
        _recipe.launch(_program, "best_of_combs", _rows * combs, _job, {src, maxima});

        select(candidates);
        const Argument chosen = _last;
        const Argument opened = write_runs(candidates * teeth, 1);
        _job.run              = candidates;
        _job.parts            = count_of(_job.written);
        _recipe.launch(_program, "open_combs", _rows * _job.written, _job, {src, chosen, opened});
    }

    /// From the entries of the last launch, or if this is the first from src.
    void select(size_t candidates)
    {
        const Argument from = _last;
        _job.are_listed     = from != Argument::Null;
        _job.searched       = _job.are_listed ? _job.written : _job.length;
        _job.rows_first     = false;

        const size_t   group  = _recipe.limits().group_size;
        const size_t   parts  = parts_per_row(_job.searched, group, least_group_share);
        const uint32_t passes = (8 * _job.size + _job.place_bits) / SELECT_BITS;
        const Argument to     = write_runs(candidates, 1);
        if (parts == 1)
        {
            _job.pass = passes;
            _recipe.reserve(bins, _rows, sizeof(uint32_t));
            _recipe.launch(_program, "select_in_group", _rows * group, _job, {src, from, bins, to});
            return;
        }
        const size_t tallies = (passes + 1) * _rows;
        _recipe.reserve(bins, tallies * SELECT_BINS, sizeof(uint32_t));
        _recipe.reserve(bounds, passes * _rows, sizeof(Bound));
        _recipe.launch(_program, "clear_bins", tallies * group, _job, {bins});
        _job.parts = count_of(parts);
        for (_job.pass = 0; _job.pass < passes; ++_job.pass)
        {
            _recipe.launch(_program, "select_across_groups", _rows * parts * group, _job, {src, from, bounds, bins});
        }
        _recipe.launch(_program, "collect_across_groups", _rows * parts * group, _job, {src, from, bounds, bins, to});
    }

    void merge()
    {
        const Argument from    = _last;
        const size_t   entries = _job.written;
        _job.run               = _job.kept;
        _job.ways              = std::min(divide_up(entries, _job.run), merge_loads / bit_width(_job.run));
        _job.parts             = count_of(entries);
        _job.rows_first        = false;

        const size_t   span = std::min(size_t{_job.run} * _job.ways, entries);
        const size_t   run  = std::min<size_t>(span, _job.k);
        const Argument to   = write_runs(entries / span * run + std::min(entries % span, run), run);
        _recipe.launch(_program, "merge_runs", _rows * entries, _job, {from, src, to, values, indices});
    }

    Recipe  &_recipe;
    Program  _program;
    size_t   _rows;
    TopKJob  _job{};
    bool     _rows_are_neighbours = false;
    Argument _last                = Argument::Null;
};

void write_top_k(Recipe &recipe, const plan::TopKPlan &plan)
{
    recipe.may_use({Family::TopK, plan.values.data_type});
    const plan::RowNest nest = plan::row_nest(plan, *recipe.info(src), recipe.info(values), *recipe.info(indices));
    if (plan.k != 0 && plan::iterations(nest.rows) != 0)
    {
        recipe.require_countable(plan.length, "elements along the axis");
        Ranking(recipe, plan, nest).write();
    }
}
} // namespace

Task task_of(const plan::TopKPlan &plan)
{
    return {plan.report,
            {{{"src"}, {"values", plan::Role::Output, plan.values}, {"indices", plan::Role::Output, plan.indices}}},
            [plan](Recipe &recipe) { write_top_k(recipe, plan); },
            nullptr};
}
}}} // namespace arm_compute::sheaf::gpu
