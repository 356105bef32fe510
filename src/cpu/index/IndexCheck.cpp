#include "src/cpu/index/IndexCheck.h"

#include "src/cpu/KernelTable.h"
#include "src/cpu/Odometer.h"
#include "src/cpu/index/OneIndex.h"
#include "src/cpu/ukernels/index/Specs.h"

#include <utility>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
IndexBounds valid_indices(const plan::LoopNest &nest, const plan::IndexedAxis &axis)
{
    const uint64_t positions = plan::plain_limit(nest.index_type, axis.limit);
    const uint64_t negatives = nest.negative_indices ? positions : 0;
    const uint64_t all_bits  = ~uint64_t{0} >> (64 - 8 * plan::size_of(nest.index_type));
    return {0 - negatives, axis.policy == OutOfRange::Error ? std::min(negatives + positions - 1, all_bits) : all_bits};
}
} // namespace

bool all_indices_valid(const plan::LoopNest &nest, const uint8_t *indices, const Run &run)
{
    constexpr size_t tuples_per_step = 4096;

    bool                           can_fail = false;
    plan::FixedVector<IndexBounds> bounds;
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        if (axis.policy == OutOfRange::Error && axis.limit == 0)
            return nest.empty();
        can_fail = can_fail || axis.policy == OutOfRange::Error;
        bounds.push_back(valid_indices(nest, axis));
    }
    if (!can_fail || nest.empty())
        return true;

    plan::Loops steps = plan::index_loops(nest.loops);
    // The order makes no difference here, so the kernel gets the longest loop.
    std::swap(steps[0], *std::max_element(steps.begin(), steps.end(), [](const plan::Loop &a, const plan::Loop &b)
                                          { return std::min(a.count, size_t{32}) < std::min(b.count, size_t{32}); }));
    const plan::Loop tuples = std::exchange(steps[0], steps[0].in_groups_of(tuples_per_step));

    // Tuples whose components lie apart are checked a component at a time.
    const size_t size     = plan::size_of(nest.index_type);
    const size_t together = nest.component_stride == size ? bounds.size() : 1;
    const auto   within   = find_kernel<AllWithin>(run.traits.isa, size);
    const auto   check    = [&](const auto &at, uint8_t      */*scratch*/)
    {
        const size_t count    = std::min(tuples_per_step, tuples.count - at.counter(0) * tuples_per_step);
        bool         is_valid = true;
        for (size_t first = 0; first < bounds.size() && is_valid; first += together)
            is_valid = within(indices + at.index + first * nest.component_stride, tuples.index, count, &bounds[first],
                              together);
        return is_valid;
    };
    return share_steps(run, steps, std::min(tuples.count, tuples_per_step) * bounds.size() * size / 4, 0, check);
}

void refuse_first_bad_index(const plan::IndexPlan &plan, const plan::TensorDesc &desc, const uint8_t *indices)
{
    const plan::LoopNest nest = plan::index_nest(plan, desc);
    Odometer             at(nest.loops, 0);
    for (size_t left = plan::iterations(nest.loops); left > 0; --left, at.next())
    {
        for (size_t component = 0; component < nest.axes.size(); ++component)
        {
            const plan::IndexedAxis &axis = nest.axes[component];
            const uint64_t index = read_index(indices + at.index + component * nest.component_stride, nest.index_type);
            if (axis.policy == OutOfRange::Error && position_of(index, nest, axis) == NO_POSITION)
                throw_error(ErrorKind::InvalidIndex, plan.bad_index_message(at.stream + component, index));
        }
    }
    plan.report.refuse({"an index was out of range, and then changed while run() was reading it"},
                       ErrorKind::InvalidIndex);
}
}}} // namespace arm_compute::sheaf::cpu
