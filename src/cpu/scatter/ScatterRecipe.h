#pragma once

#include "src/cpu/scatter/FewBlocks.h"
#include "src/cpu/scatter/GeneralScatter.h"
#include "src/cpu/scatter/WideSums.h"

#include <variant>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Any of the scatters, laid over strides, in place or not. As GatherRecipe, it lays out one strategy, is immutable and
/// borrows its plan.
class ScatterRecipe
{
public:
    ScatterRecipe(const plan::ScatterPlan &plan, const plan::TensorDesc *tensors, const CpuTraits &traits);

    /// Only Mean and wide sums cannot do with less.
    size_t workspace_bytes(const Resources &resources) const;

    /// Throws for a bad index, and then has not touched a dst that is also src.
    void run(Run &run) const;

private:
    /// None if there is nothing to update.
    using ScatterStrategy = std::variant<std::monostate, FewBlocks, GeneralScatter, WideSums>;

    ScatterStrategy choose(const plan::LoopNest &nest, const plan::TensorDesc &table, Isa isa) const;
    bool            rows_may_repeat() const;

    bool scatter_unless_repeated(const ScatterPointers &first, const InitDst *init, Run &run) const;
    bool scatter(const ScatterStrategy &strategy, const plan::LoopNest &nest, const ScatterPointers &first,
                 const InitDst *init, Run &run) const;

    const plan::ScatterPlan &_plan;
    plan::LoopNest           _nest;
    ScatterStrategy          _strategy;
};
}}} // namespace arm_compute::sheaf::cpu
