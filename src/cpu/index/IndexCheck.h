/// \file
/// Passes over the indices alone. Kernels only tell that they met a bad index, and not always the first.
#pragma once

#include "src/cpu/Run.h"
#include "src/plan/LoopNest.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Whether no index that the nest's loops visit is an error. It is for a scatter that must not write unless all are
/// good, and for a call that moves nothing.
bool all_indices_valid(const plan::LoopNest &nest, const uint8_t *indices, const Run &run);

/// Finds the first bad index in row-major order, and throws its error.
[[noreturn, gnu::cold]] void refuse_first_bad_index(const plan::IndexPlan &plan, const plan::TensorDesc &desc,
                                                    const uint8_t *indices);
}}} // namespace arm_compute::sheaf::cpu
