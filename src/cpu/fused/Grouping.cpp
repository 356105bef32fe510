#include "src/cpu/fused/Grouping.h"

#include "src/cpu/index/OneIndex.h"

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
} // namespace

Grouping::Grouping(const plan::SegmentPlan &plan, Run &run)
    : _plan(plan), _type(plan.grouping == SegmentForm::Offsets ? plan.segment_type : DataType::U32),
      _offsets(list_at(run, At::segments_at)), _resolver(run.traits.isa, _type, plan.picks() + 1)
{
    if (plan.grouping == SegmentForm::Ids)
        sort_by_id(run);
    else if (offset(0) != 0 || offset(plan.segments()) != plan.picks())
        check_offsets();
}

size_t Grouping::scratch_bytes(const plan::SegmentPlan &plan)
{
    // A count for each segment, and for each pick its id and its place.
    const size_t counts = saturating_multiply(plan.segments() + 2, sizeof(uint32_t));
    return plan.grouping == SegmentForm::Ids ? saturating_add(counts, 2 * plan.picks() * sizeof(uint32_t)) : 0;
}

void Grouping::sort_by_id(Run &run)
{
    const size_t    picks = _plan.picks();
    const size_t    bytes = scratch_bytes(_plan);
    uint32_t *const ids   = bytes <= sizeof _on_stack ? _on_stack : reinterpret_cast<uint32_t *>(run.take(bytes));
    auto *const     order = reinterpret_cast<int32_t *>(ids + picks);

    // Segment s is counted in offsets[s + 2], placed from offsets[s + 1], and so ends up starting at offsets[s].
    uint32_t *const offsets = ids + 2 * picks;
    std::fill_n(offsets, _plan.segments() + 2, 0);

    const ListResolver resolver(run.traits.isa, _plan.segment_type, _plan.segments());
    Offsets            chunk;
    uint64_t           previous = 0;
    uint64_t           falls    = 0;
    for (size_t first = 0; first < picks; first += chunk_capacity)
    {
        const size_t count = std::min(chunk_capacity, picks - first);
        if (resolver.resolve(_offsets, first, count, nullptr, chunk.data()) != Resolved::All)
            refuse_first_bad_id(_plan, _offsets);
        for (size_t i = 0; i < count; ++i)
        {
            const uint64_t id = chunk[i];
            falls |= id - std::exchange(previous, id);
            ids[first + i] = static_cast<uint32_t>(id);
            ++offsets[id + 2];
        }
    }
    std::partial_sum(offsets, offsets + _plan.segments() + 2, offsets);

    const bool is_sorted = falls >> 63U == 0;
    _offsets =
        List(reinterpret_cast<const uint8_t *>(offsets + (is_sorted ? 1 : 0)), sizeof(uint32_t), sizeof(uint32_t));
    if (is_sorted)
        return;
    for (size_t pick = 0; pick < picks; ++pick)
        order[offsets[size_t{ids[pick]} + 1]++] = static_cast<int32_t>(pick);
    _order = order;
    run.note(Strategy::sorted_by_id);
}

uint64_t Grouping::offset(size_t segment) const
{
    return _plan.grouping == SegmentForm::Rows ? segment * _plan.index_shape.extent(0)
                                               : read_index(_offsets.data + segment * _offsets.step, _type);
}

bool Grouping::read(size_t first, size_t count, uint64_t *offsets) const
{
    if (_plan.grouping == SegmentForm::Rows)
    {
        const size_t length = _plan.index_shape.extent(0);
        for (size_t i = 0; i <= count; ++i)
            offsets[i] = (first + i) * length;
        return true;
    }
    if (_resolver.resolve(_offsets, first, count + 1, nullptr, offsets) != Resolved::All)
        return false;
    uint64_t falls = 0;
    for (size_t i = 0; i < count; ++i)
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
