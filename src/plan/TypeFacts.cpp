#include "src/plan/TypeFacts.h"

#include "src/rules/Reduce.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
uint64_t infinity_of(DataType type)
{
    switch (type)
    {
    case DataType::F16: return F16_INFINITY;
    case DataType::BFLOAT16: return BF16_INFINITY;
    case DataType::F32: return F32_INFINITY;
    case DataType::F64: return F64_INFINITY;
    default: return 0;
    }
}
}}} // namespace arm_compute::sheaf::plan
