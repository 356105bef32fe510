#include "src/gpu/cl/Task.h"

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
Recipe Task::recipe(const Limits &limits, const Infos &infos, uintptr_t addresses, bool in_place) const
{
    for (size_t number = 0; number < operand_count; ++number)
    {
        if (infos[number] != nullptr && infos[number]->total_size() > limits.largest_buffer)
        {
            report.refuse({"the buffer of ", parameters[number].name, " needs ", infos[number]->total_size(),
                           " bytes, but the device's largest has ", limits.largest_buffer});
        }
    }
    Recipe written(report, limits, infos, addresses, in_place);
    write(written);
    return written;
}

Recipe Task::first_recipe(const Limits &limits, Infos infos) const
{
    const bool in_place = infos.front() == infos.back() && parameters.front().is_read;

    std::array<TensorInfo, operand_count> outputs;
    for (size_t number = 0; number < operand_count; ++number)
    {
        if (!parameters[number].is_read)
        {
            infos[number] = nullptr;
        }
        if (infos[number] != nullptr && parameters[number].role == plan::Role::Output)
        {
            outputs[number] = TensorInfo(*infos[number]);
            parameters[number].output.fill_in(outputs[number]);
            infos[number] = &outputs[number];
        }
    }
    return recipe(limits, infos, 0, in_place);
}
}}} // namespace arm_compute::sheaf::gpu
