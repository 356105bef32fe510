#pragma once

#include "src/cpu/IOperator.h"
#include "src/plan/IndexPlan.h"

#include <memory>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Either of the two scatters. Fills in the info of dst.
std::unique_ptr<IOperator> make_scatter(const plan::ScatterPlan &plan, const ITensor *src, const ITensor *updates,
                                        const ITensor *indices, ITensor *dst);
}}} // namespace arm_compute::sheaf::cpu
