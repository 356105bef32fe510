#include "src/cpu/fused/InPlace.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/fused/PickWindow.h"
#include "src/cpu/index/OneIndex.h"
#include "src/rules/Reduce.h"

#include <limits>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
class InPlace
{
public:
    InPlace(const plan::SegmentPlan &plan, const Picks &picks, const Run &run)
        : _plan(plan), _picks(picks), _run(run), _table(table_of(plan, run)), _dst(matrix_of<uint8_t>(run, At::dst_at)),
          _ids(run.traits.isa, plan.segment_type, plan.segments())
    {
        uint8_t chunk = 1;
        while (size_t{2} * chunk < _table.width)
            chunk *= 2;
        _combine = find_kernel<CombineRows>(run.traits.isa, {function_of(plan), chunk});
        _divide  = find_kernel<DivideRow>(run.traits.isa, chunk);
    }

    bool has_kernels() const { return static_cast<bool>(_combine); }

    /// `counts` has room for each segment, or is null for Add.
    bool reduce(uint32_t *counts) const
    {
        constexpr float         infinity = std::numeric_limits<float>::infinity();
        const uint8_t           function = function_of(_plan);
        const StandardFloatMode mode;
        fill(function == FUNCTION_ADD ? 0 : function == FUNCTION_MAX ? -infinity : infinity);
        if (counts != nullptr)
            std::fill_n(counts, _plan.segments(), 0);

        for (size_t first = 0; first < _plan.picks(); first += window_picks)
        {
            if (!combine_window(first, std::min(first + window_picks, _plan.picks()), counts))
                return false;
        }
        for (size_t segment = 0; counts != nullptr && segment < _plan.segments(); ++segment)
        {
            if (counts[segment] == 0)
                std::memset(_dst.data + segment * _dst.row, 0, _table.width * sizeof(float));
            else if (_plan.function == ScatterFunction::Mean)
                _divide(_dst.data + segment * _dst.row, _table.width, static_cast<float>(counts[segment]));
        }
        return true;
    }

private:
    void fill(float value) const
    {
        const bool   is_dense = _dst.row == _table.width * sizeof(float);
        const size_t runs     = is_dense ? 1 : _plan.segments();
        const size_t bytes    = (is_dense ? _plan.segments() : 1) * _table.width * sizeof(float);

        std::array<float, 256> values;
        values.fill(value);
        for (size_t segment = 0; segment < runs; ++segment)
        {
            for (size_t at = 0; at < bytes; at += sizeof values)
                std::memcpy(_dst.data + segment * _dst.row + at, values.data(), std::min(sizeof values, bytes - at));
        }
    }

    bool combine_window(size_t first, size_t end, uint32_t *counts) const
    {
        PickWindow window(_picks, /*wants_numbers=*/false);
        Offsets    ids;
        if (!window.open(first, end, _table.codes.row) ||
            _ids.resolve_ahead(list_at(_run, At::segments_at), first, end - first, _plan.picks() - first, ids.data()) !=
                Resolved::All)
            return false;
        for (size_t pick = first; window.has_holes() && pick < end; ++pick)
            ids[window.place_of(pick)] = ids[pick - first];

        const size_t count = window.place_of(end);
        for (size_t i = 0; counts != nullptr && i < count; ++i)
            ++counts[ids[i]];
        _combine(LoosePicks{_table.codes.data, _dst.data, _dst.row, _table.width, window.rows_from(0), ids.data(),
                            window.weights_from(0), count, picks_ahead(_table, 2 * _table.width)});
        return true;
    }

    const plan::SegmentPlan &_plan;
    const Picks             &_picks;
    const Run               &_run;
    TableRows                _table;
    Matrix<uint8_t>          _dst;
    ListResolver             _ids;
    Kernel<CombineRows>      _combine;
    Kernel<DivideRow>        _divide;
};

/// By the ids of evenly spaced picks. It only guides the choice of a method.
bool seem_sorted(const plan::SegmentPlan &plan, const List &ids)
{
    constexpr size_t samples = 256;
    const auto       id_at   = [&](size_t sample)
    { return read_index(ids.data + sample * plan.picks() / samples * ids.step, plan.segment_type); };
    for (size_t sample = 1; sample < samples; ++sample)
    {
        if (id_at(sample) < id_at(sample - 1))
            return false;
    }
    return true;
}

bool has_rows_of_f32(const Run &run, At number)
{
    return run.tensors[number].data_type == DataType::F32 &&
           matrix_of<const uint8_t>(run, number).step == sizeof(float);
}
} // namespace

bool reduce_in_place(const plan::SegmentPlan &plan, const Picks &picks, Run &run)
{
    // Fewer picks may be sorted on the stack, and so have no workspace. Wider rows cost more to read and write again
    // than to sort; later so without indices, since the table is then read in order, and sooner with more workers.
    constexpr size_t fewest_picks = Resources::stack_scratch / sizeof(uint32_t);
    const size_t     cost         = std::max(plan.width() * sizeof(float), cache_line);
    const size_t     highest_cost = (picks.indices.data == nullptr ? 64 : 32) * sizeof(float);
    if (plan.grouping != SegmentForm::Ids || plan.picks() < fewest_picks ||
        cost > highest_cost / run.workers_for({plan.picks(), cost}) || run.tensors[At::dst_at].span == 0 ||
        run.tensors[At::winners_at].is_given || !has_rows_of_f32(run, At::table_at) ||
        !has_rows_of_f32(run, At::dst_at))
        return false;
    const InPlace in_place(plan, picks, run);
    if (!in_place.has_kernels() || seem_sorted(plan, list_at(run, At::segments_at)))
        return false;

    uint8_t *const counts =
        plan.function == ScatterFunction::Add ? nullptr : run.take(plan.segments() * sizeof(uint32_t));
    const bool is_done = run.alone([&] { return in_place.reduce(reinterpret_cast<uint32_t *>(counts)); });
    run.give_back_all();
    if (is_done)
        run.note(Strategy::in_place);
    return is_done;
}
}}} // namespace arm_compute::sheaf::cpu
