/// \file
/// The rules about one operand or option taken by itself. Whatever is unknown passes.
#pragma once

#include "arm_compute/function_info/ScatterInfo.h"
#include "src/plan/Reporter.h"
#include "src/plan/TypeFacts.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Tensors take at most this many bytes, so that an offset fits a signed 64-bit integer.
constexpr uint64_t largest_size = ~uint64_t{0} >> 1U;

/// Whether the result is always one of the values that go in, so that no arithmetic is needed.
bool only_selects(ScatterFunction function);

[[noreturn, gnu::cold]] void refuse_overflow(const Reporter &report, const char *name, const Shape &shape);

inline void check_rank(const Reporter &report, const char *name, int64_t rank)
{
    if (static_cast<uint64_t>(rank) > MAX_DIMS)
        report.refuse({"the rank of ", name, " is ", rank, rank < 0 ? ", but the lowest is " : ", but the highest is ",
                       rank < 0 ? 0 : MAX_DIMS});
}

void check_size(const Reporter &report, const char *name, const TypedShape &operand);
void check_data_type(const Reporter &report, const char *name, DataType type);

inline void check_data(const Reporter &report, const char *name, const TypedShape &data)
{
    // A size that fits has a type that has a size.
    if (!data.size_fits || data.data_type == DataType::QSYMM8_PER_CHANNEL)
    {
        check_data_type(report, name, data.data_type);
        check_size(report, name, data);
    }
}

inline void check_indices(const Reporter &report, const TypedShape &indices)
{
    if (!is_integer(indices.data_type) && indices.data_type != DataType::UNKNOWN)
        report.refuse_type({"indices have type ", indices.data_type, ", but need an integer type"});
    if (!indices.size_fits)
        check_size(report, "indices", indices);
}

void check_function(const Reporter &report, ScatterFunction function, bool include_self, DataType type);
}}} // namespace arm_compute::sheaf::plan
