#include "src/plan/OperandRules.h"

#include "src/plan/TypeFacts.h"

#include <algorithm>
#include <array>

namespace arm_compute { inline namespace sheaf { namespace plan {
void check_size(const Reporter &report, const char *name, const TypedShape &operand)
{
    // Zeros count as ones: an empty tensor still has strides, which must not overflow either.
    auto bytes = static_cast<int64_t>(std::max<size_t>(size_of(operand.data_type), 1));
    for (const int64_t extent : operand.shape)
    {
        if (extent > 1 && __builtin_mul_overflow(bytes, extent, &bytes))
            refuse_overflow(report, name, operand.shape);
    }
}

void refuse_overflow(const Reporter &report, const char *name, const Shape &shape)
{
    report.refuse({"the shape of ", name, " is ", report.list(shape), ", whose size in bytes overflows 63 bits"});
}

bool only_selects(ScatterFunction function)
{
    return function == ScatterFunction::Update || function == ScatterFunction::Max || function == ScatterFunction::Min;
}

void check_data_type(const Reporter &report, const char *name, DataType type)
{
    if (type == DataType::QSYMM8_PER_CHANNEL)
        report.refuse_type(
            {"the type of ", name, " is ", type, ", but quantization must be per tensor, not per channel"});
    if (type != DataType::UNKNOWN && size_of(type) == 0)
        report.refuse_type(
            {"the type of ", name, " is ", type, ", but must be an integer, floating-point or quantized type"});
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
    if (is_quantized(type) && !only_selects(function))
    {
        report.refuse_type(
            {"function is ", names[number], ", but the quantized type ", type, " takes only Update, Max and Min"});
    }
}
}}} // namespace arm_compute::sheaf::plan
