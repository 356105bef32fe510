/// \file
/// What the OpenCL functions do with a validated call.
#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "src/gpu/cl/Operator.h"

namespace arm_compute { inline namespace sheaf {
/// On CLScheduler's device, unless a compile context is given.
std::unique_ptr<gpu::Operator> make_operator(gpu::RecipeWriter writer, const gpu::Tensors &tensors,
                                             const CLCompileContext *compile_context = nullptr);

/// Throws a StatusError for what CLScheduler's device cannot do, if it has one.
void check_on_device(const gpu::RecipeWriter &writer, const gpu::Infos &infos);
}} // namespace arm_compute::sheaf
