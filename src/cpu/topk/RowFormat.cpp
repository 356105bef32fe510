#include "src/cpu/topk/RowFormat.h"

#include "src/plan/TypeFacts.h"
#include "src/rules/Order.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
RowFormat::RowFormat(const plan::TopKPlan &plan, const plan::Loop &along_axis, const plan::Loop &across_rows)
    : k(plan.k), index_size(plan::size_of(plan.indices.data_type)),
      along{plan.k, along_axis.table, along_axis.stream, along_axis.index},
      across{across_rows.count, across_rows.table, across_rows.stream, across_rows.index}
{
    const DataType type      = plan.values.data_type;
    const uint64_t inversion = plan.largest ? 0 : ~uint64_t{0};
    const uint64_t sign      = uint64_t{1} << (8 * plan::size_of(type) - 1);
    rule                     = {plan::infinity_of(type),
            plan::has_sign(type) ? KEY_OF_SIGNED(inversion, sign) : KEY_OF_UNSIGNED(inversion)};
    kind                     = {plan::size_of(type), rule.infinity != 0};
    // The first k elements of a broadcast row win, however long it is.
    length = along.src == 0 ? plan.k : plan.length;
}
}}} // namespace arm_compute::sheaf::cpu
