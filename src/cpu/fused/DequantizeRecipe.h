#pragma once

#include "src/cpu/fused/Tables.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// GatherDequantize, laid over strides. It is immutable, so threads may share it, and it borrows its plan.
class DequantizeRecipe
{
public:
    DequantizeRecipe(const plan::LookupPlan &plan, const plan::TensorDesc *tensors, const CpuTraits &traits);

    static size_t workspace_bytes(const Resources & /*resources*/) { return 0; }

    /// Throws for a bad index.
    void run(Run &run) const;

private:
    bool decode_picks(size_t begin, size_t end, const Run &run) const;

    const plan::LookupPlan &_plan;
    ListResolver            _indices;
    plan::Loop              _inner; ///< Over picks. The stream is dst.
    plan::Loops             _outer;
};
}}} // namespace arm_compute::sheaf::cpu
