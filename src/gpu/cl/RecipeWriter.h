#pragma once

#include "src/gpu/cl/Recipe.h"
#include "src/plan/SegmentPlan.h"
#include "src/plan/TopKPlan.h"

#include <functional>

namespace arm_compute { inline namespace sheaf { namespace gpu {
struct Parameter
{
    plan::Parameter declared{};
    plan::Output    output{};           ///< What an output is filled in with.
    bool            is_reduced = false; ///< True for an output whose values the kernels also read.
};

/// Words the error that a State holds.
using BadIndexMessage = std::function<std::string(uint64_t ordinal, uint64_t index)>;

/// A validated call, free of devices, strides and memory. Its operands come in the order of the function's arguments.
struct RecipeWriter
{
    plan::Reporter                       report;
    std::array<Parameter, most_operands> parameters;
    std::function<void(Recipe &)>        write;
    BadIndexMessage                      bad_index_message; ///< Empty if no index can be bad.

    /// The recipe for operands whose infos are set. Refuses what the device cannot do.
    Recipe recipe(const Limits &limits, const Infos &infos, const Placement &placement, bool in_place) const;

    /// The same before there is memory, and with outputs whose infos may not be set yet.
    Recipe first_recipe(const Limits &limits, Infos infos) const;
};

RecipeWriter writer_of(const plan::IndexPlan &plan);
RecipeWriter writer_of(const plan::ScatterPlan &plan);
RecipeWriter writer_of(const plan::TopKPlan &plan);
RecipeWriter writer_of(const plan::LookupPlan &plan);
RecipeWriter writer_of(const plan::SegmentPlan &plan);

BadIndexMessage bad_index_message_of(const plan::IndexPlan &plan);
}}} // namespace arm_compute::sheaf::gpu
