#include "src/cpu/fused/Grouping.h"

#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/OneIndex.h"

#include <cstring>
#include <numeric>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
[[noreturn, gnu::cold]] void refuse_first_bad_id(const plan::SegmentPlan &plan, const List &ids)
{
    for (size_t pick = 0; pick < plan.picks(); ++pick)
    {
        if (const uint64_t id = read_index(ids.data + pick * ids.step, plan.segment_type); id >= plan.segments())
            throw_error(ErrorKind::InvalidIndex, plan.bad_id_message(pick, id));
    }
    plan.report.refuse({"a segment id was out of range, and then changed while run() was reading it"},
                       ErrorKind::InvalidIndex);
}

/// A pick as the sort moves it, so that it is later read in order: its row, then any weight, then for winners its
/// number. These are the bytes before each field.
struct Record
{
    Record(const plan::SegmentPlan &plan, const Resources &resources)
        : weight(plan.rows() <= UINT32_MAX ? sizeof(uint32_t) : sizeof(uint64_t)),
          number(weight + (resources.tensors[At::weights_at].is_given ? sizeof(float) : 0)),
          end(number + (resources.tensors[At::winners_at].is_given ? sizeof(int32_t) : 0))
    {}

    size_t weight;
    size_t number;
    size_t end;
};
} // namespace

Grouping::Grouping(const plan::SegmentPlan &plan, const Picks &given, Run &run)
    : _plan(plan), _type(plan.grouping == SegmentForm::Offsets ? plan.segment_type : DataType::U32),
      _offsets(list_at(run, At::segments_at)), _resolver(run.traits.isa, _type, plan.picks() + 1), _picks(given)
{
    if (plan.grouping == SegmentForm::Ids)
        group_by_id(run);
    else if (offset(0) != 0 || offset(plan.segments()) != plan.picks())
        check_offsets();
}

size_t Grouping::scratch_bytes(const plan::SegmentPlan &plan, const Resources &resources)
{
    const size_t counts = saturating_multiply(plan.segments() + 2, sizeof(uint32_t));
    return plan.grouping == SegmentForm::Ids ? saturating_add(counts, plan.picks() * Record(plan, resources).end) : 0;
}

void Grouping::group_by_id(Run &run)
{
    // Segment s is counted in offsets[s + 2], placed from offsets[s + 1], and so ends up starting at offsets[s].
    const size_t    bytes   = scratch_bytes(_plan, run);
    uint32_t *const offsets = bytes <= sizeof _on_stack ? _on_stack : reinterpret_cast<uint32_t *>(run.take(bytes));
    uint32_t *const end     = std::fill_n(offsets, _plan.segments() + 2, 0);

    const ListResolver resolver(run.traits.isa, _plan.segment_type, _plan.segments());
    Offsets            ids;
    uint64_t           previous = 0;
    uint64_t           falls    = 0;
    for (size_t first = 0; first < _picks.count; first += chunk_capacity)
    {
        const size_t count = std::min(chunk_capacity, _picks.count - first);
        if (resolver.resolve(_offsets, first, count, ids.data()) != Resolved::All)
            refuse_first_bad_id(_plan, _offsets);
        for (size_t i = 0; i < count; ++i)
        {
            falls |= ids[i] - std::exchange(previous, ids[i]);
            ++offsets[ids[i] + 2];
        }
    }
    std::partial_sum(offsets, end, offsets);

    const bool is_sorted = falls >> 63U == 0;
    if (!is_sorted)
        sort_picks(resolver, offsets + 1, reinterpret_cast<uint8_t *>(end), run);
    _offsets =
        List(reinterpret_cast<const uint8_t *>(offsets + (is_sorted ? 1 : 0)), sizeof(uint32_t), sizeof(uint32_t));
}

// The ids are read a second time, and may have changed. So places are clamped, and the rows of the records are resolved
// again: one that is out of range is a hole, or was never written.
void Grouping::sort_picks(const ListResolver &id_resolver, uint32_t *places, uint8_t *records, const Run &run)
{
    const Record record(_plan, run);
    const size_t last = _picks.count - 1;
    for (size_t first = 0; first <= last; first += window_picks)
    {
        const size_t count = std::min(window_picks, _picks.count - first);
        Offsets      targets; // Ids at first, and then the bytes before their records.
        Offsets      rows;
        if (id_resolver.resolve(_offsets, first, count, targets.data()) != Resolved::All)
            refuse_first_bad_id(_plan, _offsets);
        if (_picks.rows_of(first, count, rows) == Resolved::BadIndex)
            refuse_first_bad_index(_plan, run.tensors[At::indices_at], _picks.indices.data);

        std::array<float, window_picks> collected;
        const uint8_t *const            weights = _picks.weights.adjacent(first, count, collected.data());
        for (size_t i = 0; i < count; ++i)
            targets[i] = std::min<size_t>(places[targets[i]]++, last) * record.end;
        for (size_t i = 0; i < count; ++i)
        {
            __builtin_prefetch(records + targets[std::min(i + farthest_ahead, count - 1)], 1);
            uint8_t *const to = records + targets[i];
            if (record.weight == sizeof(uint32_t))
                std::memcpy(to, &rows[i], sizeof(uint32_t));
            else
                std::memcpy(to, &rows[i], sizeof(uint64_t));
            if (weights != nullptr)
                std::memcpy(to + record.weight, weights + i * sizeof(float), sizeof(float));
            if (const auto number = static_cast<int32_t>(first + i); record.number != record.end)
                std::memcpy(to + record.number, &number, sizeof number);
        }
    }

    const auto field = [&](size_t begin, size_t end)
    { return List(begin == end ? nullptr : records + begin, end - begin, record.end); };
    const DataType type = record.weight == sizeof(uint32_t) ? DataType::U32 : DataType::U64;
    _picks = {_picks.count, field(0, record.weight), ListResolver(run.traits.isa, type, _plan.rows(), POLICY_IGNORE),
              field(record.weight, record.number), field(record.number, record.end)};
    run.note(Strategy::sorted_by_id);
}

uint64_t Grouping::offset(size_t segment) const
{
    return _plan.grouping == SegmentForm::Rows ? segment * _plan.index_shape.extent(0)
                                               : read_index(_offsets.data + segment * _offsets.step, _type);
}

bool Grouping::read(size_t first, size_t count, Offsets &offsets) const
{
    if (_plan.grouping == SegmentForm::Rows)
    {
        const size_t length = _plan.index_shape.extent(0);
        for (size_t i = 0; i <= count; ++i)
            offsets[i] = (first + i) * length;
        return true;
    }
    if (_resolver.resolve(_offsets, first, count + 1, offsets.data()) != Resolved::All)
        return false;

    // Groups of a fixed size are vectorised at -O2.
    constexpr size_t group = 16;
    uint64_t         falls = 0;
    std::fill_n(&offsets[count + 1], group, offsets[count]);
    for (size_t i = 0; i < (count + group - 1) / group * group; ++i)
        falls |= offsets[i + 1] - offsets[i];
    return falls >> 63U == 0;
}

void Grouping::check_offsets() const
{
    uint64_t previous = 0;
    for (size_t position = 0; _plan.grouping == SegmentForm::Offsets && position <= _plan.segments(); ++position)
    {
        const uint64_t value = offset(position);
        if (value < previous || value > (position == 0 ? 0 : _plan.picks()) ||
            (position == _plan.segments() && value != _plan.picks()))
            throw_error(ErrorKind::InvalidIndex, _plan.bad_offset_message(position, value));
        previous = value;
    }
}
}}} // namespace arm_compute::sheaf::cpu
