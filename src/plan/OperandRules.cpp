#include "src/plan/OperandRules.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <array>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
bool is_integer(DataType type)
{
    return is_signed_integer(type) || type == DataType::U8 || type == DataType::U16 || type == DataType::U32 ||
           type == DataType::U64;
}

void check_shape(const Reporter &report, const char *name, const PartialInfo &operand)
{
    const PartialShape &shape = operand.shape;
    if (shape.rank() > MAX_DIMS)
    {
        report.refuse({"the rank of ", name, " is ", shape.rank(), ", but the highest is ", MAX_DIMS});
    }
    uint64_t bytes     = operand.data_type == DataType::UNKNOWN ? 1 : data_size_from_type(operand.data_type);
    bool     overflows = false;
    for (const int64_t extent : shape.extents())
    {
        if (extent < PartialShape::unknown)
        {
            report.refuse({"the shape of ", name, " is ", report.list(shape), ", but no extent may be negative"});
        }
        // Zeros count as ones: an empty tensor still has strides, which must not overflow either.
        overflows = overflows || __builtin_mul_overflow(bytes, std::max<int64_t>(extent, 1), &bytes);
    }
    if (overflows || bytes > largest_size)
    {
        report.refuse({"the shape of ", name, " is ", report.list(shape), ", whose size in bytes overflows 63 bits"});
    }
}
} // namespace

bool only_selects(ScatterFunction function)
{
    return function == ScatterFunction::Update || function == ScatterFunction::Max || function == ScatterFunction::Min;
}

void check_data(const Reporter &report, const char *name, const PartialInfo &data)
{
    const DataType type = data.data_type;
    if (is_data_type_quantized_per_channel(type))
    {
        report.refuse({"the type of ", name, " is ", type, ", but quantization must be per tensor, not per channel"});
    }
    if (type != DataType::UNKNOWN && !is_integer(type) && !is_data_type_float(type) && !is_data_type_quantized(type))
    {
        report.refuse(
            {"the type of ", name, " is ", type, ", but must be an integer, floating-point or quantized type"});
    }
    check_shape(report, name, data);
}

void check_indices(const Reporter &report, const PartialInfo &indices)
{
    if (indices.data_type != DataType::UNKNOWN && !is_integer(indices.data_type))
    {
        report.refuse({"indices have type ", indices.data_type, ", but need an integer type"});
    }
    check_shape(report, "indices", indices);
}

void check_function(const Reporter &report, ScatterFunction function, bool include_self, DataType type)
{
    static constexpr std::array names{"Update", "Add", "Sub", "Max", "Min", "Mul", "Mean"};
    const auto                  number = static_cast<size_t>(function);
    if (number >= names.size())
    {
        report.refuse({"function is ", static_cast<int>(function), ", which is not a value of ScatterFunction"});
    }
    if (function == ScatterFunction::Sub && !include_self)
    {
        report.refuse({"function is Sub, which needs include_self: without it there is nothing to subtract from"});
    }
    if (is_data_type_quantized(type) && !only_selects(function))
    {
        report.refuse(
            {"function is ", names[number], ", but the quantized type ", type, " takes only Update, Max and Min"});
    }
}
}}} // namespace arm_compute::sheaf::plan
