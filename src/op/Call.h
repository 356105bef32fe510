/// \file
/// The three calls without state, for any plan and recipe.
#pragma once

#include "arm_compute/op/Call.h"
#include "src/cpu/Run.h"

namespace arm_compute { inline namespace sheaf { namespace op {
/// Refuses an input that is left out or ill formed.
plan::TensorDesc input(const plan::Reporter &report, const char *name, const TensorView &view);

/// Gives an output what inference found.
void describe(TensorView &output, const plan::Reporter &report, const char *name, const plan::TypedShape &inferred);

/// A call's views as rules and recipes read them, in the order of the plan's parameters.
template <size_t Count>
struct Call
{
    const TensorView *views[Count];
    plan::TensorDesc  tensors[Count];

    template <typename Recipe, typename Plan>
    size_t workspace_bytes(const Plan &plan, unsigned int workers) const
    {
        const cpu::CpuTraits &traits = cpu::cpu_traits();
        return Recipe(plan, tensors, traits).workspace_bytes({tensors, traits, std::max(workers, 1U)});
    }

    template <typename Recipe, typename Plan>
    void run(const Plan &plan, const Context &context) const
    {
        const auto  parameters = plan.parameters();
        plan::Place starts[Count];
#pragma GCC unroll 4
        for (size_t number = 0; number < Count; ++number)
        {
            if (views[number]->is_read_only && parameters[number].role == plan::Role::Output)
                plan.report.refuse({parameters[number].name, " is read-only, but an output must be writable"},
                                   ErrorKind::InvalidMemory);
            starts[number].address = tensors[number].is_given ? reinterpret_cast<uintptr_t>(views[number]->data) : 0;
        }
        plan::check_memory(plan.report, parameters.data(), tensors, starts, Count);
        cpu::Run run(tensors, starts, cpu::cpu_traits(), context);
        Recipe(plan, tensors, run.traits).run(run);
    }
};
}}} // namespace arm_compute::sheaf::op
