#pragma once

#include "src/cpu/IOperator.h"
#include "src/plan/IndexPlan.h"

#include <memory>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Any of the three gathers. Fills in the info of dst.
std::unique_ptr<IOperator> make_gather(const plan::IndexPlan &plan, const ITensor *src, const ITensor *indices,
                                       ITensor *dst);
}}} // namespace arm_compute::sheaf::cpu
