#pragma once

#include "src/cpu/IOperator.h"
#include "src/plan/TopKPlan.h"

#include <memory>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Fills in the infos of the outputs. `values` may be null.
std::unique_ptr<IOperator> make_top_k(const plan::TopKPlan &plan, const ITensor *src, ITensor *values,
                                      ITensor *indices);
}}} // namespace arm_compute::sheaf::cpu
