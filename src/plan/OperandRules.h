/// \file
/// The rules about one operand or option taken by itself. Whatever is unknown passes.
#pragma once

#include "arm_compute/core/ShapeInference.h"
#include "src/plan/Reporter.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Tensors take at most this many bytes, so that an offset fits a signed 64-bit integer.
constexpr uint64_t largest_size = ~uint64_t{0} >> 1U;

/// Whether the result is always one of the values that go in, so that no arithmetic is needed.
bool only_selects(ScatterFunction function);

void check_data(const Reporter &report, const char *name, const PartialInfo &data);
void check_indices(const Reporter &report, const PartialInfo &indices);
void check_function(const Reporter &report, ScatterFunction function, bool include_self, DataType type);
}}} // namespace arm_compute::sheaf::plan
