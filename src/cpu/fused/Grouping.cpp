#include "src/cpu/fused/Grouping.h"

#include "src/cpu/fused/IdSort.h"
#include "src/cpu/index/OneIndex.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
Grouping::Grouping(const plan::SegmentPlan &plan, const Picks &given, Run &run)
    : _plan(plan), _type(plan.grouping == SegmentForm::Offsets ? plan.segment_type : DataType::U32),
      _offsets(list_at(run, At::segments_at)), _resolver(run.traits.isa, _type, plan.picks() + 1), _picks(given)
{
    if (plan.grouping == SegmentForm::Ids)
    {
        const SortedPicks sorted = IdSort(plan, run).sort(given, run, _on_stack);
        _picks                   = sorted.picks;
        _offsets                 = sorted.offsets;
    }
    else if (offset(0) != 0 || offset(plan.segments()) != plan.picks())
        check_offsets();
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
    return _resolver.resolve(_offsets, first, count + 1, offsets.data()) == Resolved::All &&
           never_fall(offsets, count + 1);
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
