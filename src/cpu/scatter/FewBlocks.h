#pragma once

#include "src/cpu/Odometer.h"
#include "src/cpu/scatter/Elements.h"
#include "src/cpu/scatter/InitDst.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for a tiny scatter, such as a write to a KV cache. It resolves every index before it writes anything,
/// so in place it needs no pass of checks.
class FewBlocks
{
public:
    /// For a nest that is not empty, and a function that GeneralScatter takes.
    static bool suits(const plan::ScatterPlan &plan, const plan::LoopNest &nest)
    {
        const size_t blocks = plan::iterations(nest.loops);
        return blocks <= most_blocks && blocks * nest.block <= most_bytes &&
               (plan.include_self || plan.function == ScatterFunction::Update);
    }

    FewBlocks(const plan::ScatterPlan &plan, Isa isa)
        : _combine(find_kernel<CombineBlocks>(isa, operation_for(static_cast<int>(plan.function), plan.dst.data_type)))
    {}

    bool scatter(const plan::LoopNest &nest, const ScatterPointers &first, const InitDst *init, const Run &run) const;

private:
    static constexpr size_t most_blocks = 64;
    static constexpr size_t most_bytes  = size_t{64} << 10U;

    Kernel<CombineBlocks> _combine;
};
}}} // namespace arm_compute::sheaf::cpu
