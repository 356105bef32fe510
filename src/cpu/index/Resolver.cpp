#include "src/cpu/index/Resolver.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Index.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
IndexType index_type_of(DataType type)
{
    const int log_size = __builtin_ctzll(data_size_from_type(type));
    return static_cast<IndexType>(2 * log_size + (plan::is_signed_integer(type) ? 1 : 0));
}

void Resolver::configure(const plan::IndexPlan &plan, const plan::LoopNest &nest, size_t index_step)
{
    const bool negatives = plan.negative_indices && plan::is_signed_integer(plan.index_type);
    _axes                = {};
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        _axes.push_back({axis.limit, axis.stride, static_cast<int>(axis.policy), negatives});
    }
    _index_step       = index_step;
    _component_stride = nest.component_stride;

    const IndexType type      = index_type_of(plan.index_type);
    const bool      is_narrow = std::all_of(_axes.begin(), _axes.end(), [](const AxisRule &axis)
                                            { return std::max(axis.limit, axis.stride) <= largest_narrow_axis; });
    const bool      vectorises =
        is_narrow && _axes.size() == 1 && index_step == data_size_from_type(plan.index_type) && _axes[0].limit != 0;
    _in_range             = vectorises ? find_kernel<ResolveInRange>(type) : Kernel<ResolveInRange>();
    const bool is_lenient = vectorises && (_axes[0].policy == POLICY_IGNORE || _axes[0].policy == POLICY_CLAMP);
    _leniently            = is_lenient ? find_kernel<ResolveLeniently>(type) : Kernel<ResolveLeniently>();
    const bool adjacent   = _axes.size() == 1 || _component_stride == data_size_from_type(plan.index_type);
    _plain                = is_narrow && adjacent && !vectorises ? find_kernel<ResolvePlainTuples>({type, _axes.size()})
                                                                 : Kernel<ResolvePlainTuples>();
    _any                  = find_kernel<ResolveAny>(type);
}

Resolved Resolver::resolve_each(const uint8_t *indices, size_t count, const Offsets &bias, Offsets &offsets) const
{
    if (_leniently && count >= fewest_vector_indices)
        return _leniently(indices, count, _axes[0], bias.data(), offsets.data()) ? Resolved::All : Resolved::WithHoles;
    if (_plain && _plain(indices, _index_step, count, _axes.begin(), bias.data(), offsets.data()))
    {
        return Resolved::All;
    }
    if (_axes.empty())
    {
        std::copy_n(bias.begin(), count, offsets.begin());
    }
    Resolved        outcome = Resolved::All;
    const uint64_t *so_far  = bias.data();
    for (const AxisRule &axis : _axes)
    {
        if (!_any(indices, _index_step, count, axis, so_far, offsets.data()))
        {
            if (axis.policy != POLICY_IGNORE)
            {
                return Resolved::BadIndex;
            }
            outcome = Resolved::WithHoles;
        }
        indices += _component_stride;
        so_far = offsets.data();
    }
    return outcome;
}
}}} // namespace arm_compute::sheaf::cpu
