#pragma once

#include "src/cpu/gather/GatherKernel.h"
#include "src/cpu/index/RepeatedRows.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The pass for indices that repeat one value along each row, which then moves as a block. It gives up if they do not.
class RowGather : public GatherKernel
{
public:
    /// Returns whether this pass suits the nest.
    bool configure_rows(const plan::IndexPlan &plan, const plan::LoopNest &nest)
    {
        const bool has_rows = _rows.configure(nest, plan.index_type) && nest.loops[0].count >= shortest_row;
        if (has_rows)
        {
            configure(plan, _rows.collapsed());
        }
        return has_rows;
    }

    bool gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream) override
    {
        return _rows.holds_for(indices) && GatherKernel::gather(table, indices, stream);
    }

private:
    /// Shorter rows are moved sooner than they are compared.
    static constexpr size_t shortest_row = 8;
    RepeatedRows            _rows;
};
}}} // namespace arm_compute::sheaf::cpu
