#include "src/gpu/cl/RecipeWriter.h"

#include "arm_compute/core/TensorInfo.h"

#include <optional>

namespace arm_compute { inline namespace sheaf { namespace gpu {
Recipe RecipeWriter::recipe(const Limits &limits, const Infos &infos, const Placement &placement, bool in_place) const
{
    for (size_t number = 0; number < most_operands; ++number)
    {
        if (infos[number] != nullptr && infos[number]->total_size() > limits.largest_buffer)
        {
            report.refuse({"the buffer of ", parameters[number].declared.name, " needs ", infos[number]->total_size(),
                           " bytes, but the device's largest has ", limits.largest_buffer});
        }
    }
    Recipe written(report, limits, infos, placement, in_place);
    write(written);
    return written;
}

Recipe RecipeWriter::first_recipe(const Limits &limits, Infos infos) const
{
    std::array<std::optional<TensorInfo>, most_operands> outputs;

    const ITensorInfo *may_be_output = nullptr;
    bool               in_place      = false;
    for (size_t number = 0; number < most_operands; ++number)
    {
        const plan::Role role = parameters[number].declared.role;
        if (role == plan::Role::Unread)
        {
            infos[number] = nullptr;
        }
        else if (role == plan::Role::InputOrOutput)
        {
            may_be_output = infos[number];
        }
        else if (role == plan::Role::Output && infos[number] != nullptr)
        {
            in_place           = in_place || infos[number] == may_be_output;
            TensorInfo &filled = outputs[number].emplace(*infos[number]);
            parameters[number].output.fill_in(filled);
            infos[number] = &filled;
        }
    }
    return recipe(limits, infos, {}, in_place);
}

BadIndexMessage bad_index_message_of(const plan::IndexPlan &plan)
{
    if (!plan.can_fail())
    {
        return {};
    }
    return [plan](uint64_t ordinal, uint64_t index) { return plan.bad_index_message(ordinal, index); };
}
}}} // namespace arm_compute::sheaf::gpu
