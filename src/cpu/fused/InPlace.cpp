#include "src/cpu/fused/InPlace.h"

#include "src/cpu/FloatMode.h"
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
    bool reduce(size_t first_segment, size_t end_segment, uint32_t *counts) const
    {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        const uint8_t   function = function_of(_plan);
        fill(first_segment, end_segment,
             function == FUNCTION_ADD   ? 0
             : function == FUNCTION_MAX ? -infinity
                                        : infinity);
        if (counts != nullptr)
            std::fill(counts + first_segment, counts + end_segment, 0);

        for (size_t first = 0; first < _plan.picks(); first += window_picks)
        {
            if (!combine_window(first, first_segment, end_segment, counts))
                return false;
        }
        for (size_t segment = first_segment; counts != nullptr && segment < end_segment; ++segment)
        {
            if (counts[segment] == 0)
                std::memset(_dst.data + segment * _dst.row, 0, _table.width * sizeof(float));
            else if (_plan.function == ScatterFunction::Mean)
                _divide(_dst.data + segment * _dst.row, _table.width, static_cast<float>(counts[segment]));
        }
        return true;
    }

private:
    void fill(size_t first_segment, size_t end_segment, float value) const
    {
        const bool   is_dense = _dst.row == _table.width * sizeof(float);
        const size_t runs     = is_dense ? 1 : end_segment - first_segment;
        const size_t bytes    = (is_dense ? end_segment - first_segment : 1) * _table.width * sizeof(float);

        std::array<float, 256> values;
        values.fill(value);
        for (size_t segment = first_segment; segment < first_segment + runs; ++segment)
        {
            for (size_t at = 0; at < bytes; at += sizeof values)
                std::memcpy(_dst.data + segment * _dst.row + at, values.data(), std::min(sizeof values, bytes - at));
        }
    }

    bool combine_window(size_t first, size_t first_segment, size_t end_segment, uint32_t *counts) const
    {
        const size_t   left  = _plan.picks() - first;
        size_t         count = std::min(window_picks, left);
        Offsets        ids;
        Offsets        rows;
        const Resolved outcome = _picks.rows_of(first, count, rows, _table.codes.row);
        if (outcome == Resolved::BadIndex ||
            _ids.resolve_ahead(list_at(_run, At::segments_at), first, count, left, ids.data()) != Resolved::All)
            return false;

        std::array<float, window_picks> collected;
        const uint8_t                  *weights = _picks.weights.adjacent(first, count, collected.data());
        if (outcome == Resolved::WithHoles || end_segment - first_segment != _plan.segments())
        {
            size_t kept = 0;
            for (size_t i = 0; i < count; ++i)
            {
                const uint64_t id = ids[kept] = ids[i];
                const uint64_t row = rows[kept] = rows[i];
                if (weights != nullptr)
                    std::memmove(&collected[kept], weights + i * sizeof(float), sizeof(float));
                kept += static_cast<size_t>(id - first_segment < end_segment - first_segment) &
                        static_cast<size_t>(row != hole);
            }
            // What follows is prefetched for writing, so it must not be another worker's.
            std::fill_n(&ids[kept], farthest_ahead, first_segment);
            count   = kept;
            weights = weights == nullptr ? nullptr : reinterpret_cast<const uint8_t *>(collected.data());
        }

        for (size_t i = 0; counts != nullptr && i < count; ++i)
            ++counts[ids[i]];
        _combine(LoosePicks{_table.codes.data, _dst.data, _dst.row, _table.width, rows.data(), ids.data(), weights,
                            count, picks_ahead(_table, 2 * _table.width)});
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

/// The ids of evenly spaced picks. They only guide the choice of a method and the sharing of work.
using Sample = std::array<uint64_t, 256>;

Sample sample_of(const plan::SegmentPlan &plan, const List &ids)
{
    Sample sample;
    for (size_t i = 0; i < sample.size(); ++i)
    {
        const uint64_t id = read_index(ids.data + i * plan.picks() / sample.size() * ids.step, plan.segment_type);
        sample[i]         = std::min<uint64_t>(id, plan.segments());
    }
    return sample;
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
    // than to sort; later so without indices, since the table is then read in order.
    constexpr size_t fewest_picks = Resources::stack_scratch / sizeof(uint32_t);
    const size_t     widest       = picks.indices.data == nullptr ? 64 : 32;
    if (plan.grouping != SegmentForm::Ids || plan.picks() < fewest_picks || plan.width() > widest ||
        run.tensors[At::dst_at].span == 0 || run.tensors[At::winners_at].is_given ||
        !has_rows_of_f32(run, At::table_at) || !has_rows_of_f32(run, At::dst_at))
        return false;
    const InPlace in_place(plan, picks, run);
    Sample        sample = sample_of(plan, list_at(run, At::segments_at));
    if (!in_place.has_kernels() || std::is_sorted(sample.begin(), sample.end()))
        return false;

    // Cuts fall at the sample's quantiles, so that parts have about as many picks.
    const size_t cost  = std::max(plan.width() * sizeof(float), cache_line);
    const size_t parts = std::min(run.workers_for({plan.picks(), cost}), sample.size());
    const auto   cut   = [&](size_t part)
    {
        return part == 0 ? 0 : part == parts ? plan.segments() : sample[part * sample.size() / parts];
    };
    if (parts > 1)
        std::sort(sample.begin(), sample.end());

    uint8_t *const counts =
        plan.function == ScatterFunction::Add ? nullptr : run.take(plan.segments() * sizeof(uint32_t));
    const auto reduce = [&](size_t begin, size_t end, uint8_t * /*scratch*/)
    {
        const StandardFloatMode mode;
        return in_place.reduce(cut(begin), cut(end), reinterpret_cast<uint32_t *>(counts));
    };
    const bool is_done = run.share({parts, plan.picks() / parts * cost}, reduce);
    run.give_back_all();
    if (is_done)
        run.note(Strategy::in_place);
    return is_done;
}
}}} // namespace arm_compute::sheaf::cpu
