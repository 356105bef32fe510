#pragma once

#include "src/cpu/gather/ColumnGather.h"
#include "src/cpu/gather/DirectGather.h"
#include "src/cpu/gather/GeneralGather.h"
#include "src/cpu/gather/ShuffleGather.h"

#include <variant>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Any of the three gathers, laid over strides. It is immutable, so threads may share it, and it borrows its plan.
///
/// A recipe lays out only the strategy that should finish the call. One that depends on the indices' values, or that
/// takes over from another, is laid out by the run that needs it.
class GatherRecipe
{
public:
    GatherRecipe(const plan::IndexPlan &plan, const plan::TensorDesc *tensors, const CpuTraits &traits);

    /// With less, a slower strategy runs.
    size_t workspace_bytes(const Resources &resources) const
    {
        const auto *columns = std::get_if<ColumnGather>(&_strategy);
        return columns == nullptr ? 0 : resources.workspace_for(columns->work());
    }

    /// Throws for a bad index.
    void run(Run &run) const
    {
        const auto *const few = run.hands_over_all() ? nullptr : std::get_if<Picker>(&_strategy);
        if (few != nullptr && few->kernel(few->layout, run.data(dst), run.data(src), run.data(indices),
                                          few->column.count, few->row.count) == few->column.count * few->row.count)
            return run.note_first(few->strategy);
        run_in_full(run);
    }

private:
    static constexpr size_t src = 0, indices = 1, dst = 2;

    /// None if dst is empty. A bare Picker has the whole of a tiny gather as its tile.
    using GatherStrategy =
        std::variant<std::monostate, Picker, ShuffleGather, ColumnGather, DirectGather, GeneralGather>;

    /// The fastest that suits the nest, of those that have not declined.
    GatherStrategy choose(const CpuTraits &traits, bool has_declined) const;

    bool gather(const GatherStrategy &strategy, const GatherPointers &first, const Run &run) const;
    /// All but a tiny gather with plain indices.
    void run_in_full(const Run &run) const;
    bool gather_unless_repeated(const GatherPointers &first, const Run &run) const;

    const plan::IndexPlan &_plan;
    plan::LoopNest         _nest;
    GatherStrategy         _strategy;
};
}}} // namespace arm_compute::sheaf::cpu
