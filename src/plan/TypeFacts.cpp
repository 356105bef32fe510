#include "src/plan/TypeFacts.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/rules/Reduce.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace plan {
bool is_signed_integer(DataType type)
{
    return type == DataType::S8 || type == DataType::S16 || type == DataType::S32 || type == DataType::S64;
}

bool has_sign(DataType type)
{
    return is_signed_integer(type) || type == DataType::QSYMM8 || type == DataType::QASYMM8_SIGNED ||
           type == DataType::QSYMM16;
}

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

uint64_t plain_limit(DataType index_type, uint64_t limit)
{
    const uint64_t first_negative = uint64_t{1} << (8 * data_size_from_type(index_type) - 1);
    return is_signed_integer(index_type) ? std::min(limit, first_negative) : limit;
}
}}} // namespace arm_compute::sheaf::plan
