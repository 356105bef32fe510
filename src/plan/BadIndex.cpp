// When an index is an error, and how that is worded.
#include "src/plan/IndexPlan.h"
#include "src/plan/TypeFacts.h"
#include "src/rules/Index.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
static_assert(static_cast<int>(OutOfRange::Error) == POLICY_ERROR &&
              static_cast<int>(OutOfRange::Ignore) == POLICY_IGNORE &&
              static_cast<int>(OutOfRange::Clamp) == POLICY_CLAMP && static_cast<int>(OutOfRange::Wrap) == POLICY_WRAP);

bool IndexPlan::can_fail() const
{
    bool any = false;
    for (size_t component = 0; component < lowering.axes.size(); ++component)
    {
        any = any || policy(component) == OutOfRange::Error;
    }
    return any;
}

std::string IndexPlan::bad_index_message(uint64_t ordinal, uint64_t index) const
{
    Shape position = Shape::of_rank(0);
    for (size_t dim = 0; dim < index_shape.rank(); ++dim)
    {
        position.push_back(static_cast<int64_t>(ordinal % index_shape.extent(dim)));
        ordinal /= index_shape.extent(dim);
    }
    const size_t  axis      = lowering.axes[lowering.tuples ? static_cast<size_t>(position[0]) : 0];
    const int64_t limit     = table_shape[axis];
    const bool    is_signed = is_signed_integer(index_type);
    const int64_t lowest    = is_signed && negative_indices ? -limit : 0;
    return report.message(
        {"index ", is_signed ? Phrase(static_cast<int64_t>(index)) : Phrase(index), " at position ",
         report.list(position), " of indices is out of range: dimension ", report.dimension(axis, table_shape.rank()),
         " of ", table_name, " has extent ", limit,
         limit == 0 ? ", so no index is valid"
                    : ", so the valid range is [" + std::to_string(lowest) + ", " + std::to_string(limit - 1) + "]"});
}
}}} // namespace arm_compute::sheaf::plan
