#pragma once

#include "src/gpu/cl/Recipe.h"
#include "src/plan/Operands.h"
#include "src/plan/TopKPlan.h"

#include <functional>

namespace arm_compute { inline namespace sheaf { namespace gpu {
struct Parameter
{
    const char  *name = nullptr;
    plan::Role   role = plan::Role::Input;
    plan::Output output{};           ///< What an output is filled in with.
    bool         is_read    = true;  ///< False for a src that is only a model for dst.
    bool         is_reduced = false; ///< True for an output whose values the kernels also read.
};

/// A validated call, free of devices, strides and memory. Its operands come in the order of the function's arguments.
struct Task
{
    plan::Reporter                         report;
    std::array<Parameter, operand_count>   parameters;
    std::function<void(Recipe &)>          write;
    std::shared_ptr<const plan::IndexPlan> index_plan; ///< Words a bad index. Null for TopK.

    /// The recipe for operands whose infos are set. Refuses what the device cannot do.
    Recipe recipe(const Limits &limits, const Infos &infos, uintptr_t addresses, bool in_place) const;

    /// The same before there is memory, and with outputs whose infos may not be set yet.
    Recipe first_recipe(const Limits &limits, Infos infos) const;
};

Task task_of(const plan::IndexPlan &plan);
Task task_of(const plan::ScatterPlan &plan);
Task task_of(const plan::TopKPlan &plan);
}}} // namespace arm_compute::sheaf::gpu
