#include "src/cpu/index/IndexCheck.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/cpu/Odometer.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Index.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
uint64_t read_widened(const uint8_t *index, DataType type)
{
    const size_t size  = data_size_from_type(type);
    uint64_t     value = 0;
    std::memcpy(&value, index, size);
    const uint64_t sign = plan::is_signed_integer(type) ? uint64_t{1} << (8 * size - 1) : 0;
    return (value ^ sign) - sign;
}
} // namespace

void IndexCheck::configure(const plan::IndexPlan &plan, const ITensorInfo &indices)
{
    _plan     = &plan;
    _nest     = plan::index_nest(plan, indices);
    _can_fail = plan.can_fail() && !_nest.empty();
    if (!_can_fail)
    {
        return;
    }
    plan::Loops outer = _nest.loops;
    _line.take_from(outer, 0);
    _resolver.configure(plan, _nest, _line.index_step);
    _chunks = {};
    _chunks.push_back(_line.chunks);
    for (const plan::Loop &loop : outer)
    {
        _chunks.push_back(loop);
    }
    set_range(plan::iterations(_chunks), _line.chunk_steps * _nest.axes.size() * sizeof(uint64_t));
}

void IndexCheck::require_valid(const uint8_t *indices)
{
    if (!_can_fail)
    {
        return;
    }
    _indices = indices;
    _failed.store(false, std::memory_order_relaxed);
    schedule();
    if (_failed.load(std::memory_order_relaxed))
    {
        throw_first_bad(indices);
    }
}

void IndexCheck::throw_first_bad(const uint8_t *indices) const
{
    const bool is_signed = plan::is_signed_integer(_plan->index_type);
    Odometer   at(_nest.loops, 0);
    for (size_t left = plan::iterations(_nest.loops); left > 0; --left, at.next())
    {
        for (size_t component = 0; component < _nest.axes.size(); ++component)
        {
            const plan::IndexedAxis &axis = _nest.axes[component];
            const uint64_t           index =
                read_widened(indices + at.index + component * _nest.component_stride, _plan->index_type);
            if (resolve_index(index, is_signed, axis.limit, _plan->negative_indices, static_cast<int>(axis.policy)) ==
                NO_POSITION)
            {
                throw_error(ErrorKind::InvalidIndex, _plan->bad_index_message(at.stream + component, index));
            }
        }
    }
    _plan->report.refuse({"an index was out of range, and then changed while run() was reading it"});
}

const char *IndexCheck::name() const
{
    return "IndexCheck";
}

void IndexCheck::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    Offsets offsets;
    for (Odometer at(_chunks, begin); begin < end; ++begin, at.next())
    {
        if (_resolver.resolve(_indices + at.index, _line.steps_in(at.counter(0)), _line.bias, offsets) ==
            Resolved::BadIndex)
        {
            _failed.store(true, std::memory_order_relaxed);
            return;
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
