#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/index/Line.h"
#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
IndexType index_type_of(DataType type);

enum class Resolved : uint8_t
{
    All,
    WithHoles, ///< Some offsets are `hole`.
    BadIndex   ///< The offsets must not be used.
};

/// Turns a chunk of indices into table offsets. It reads each index once, so the kernels that take these offsets need
/// no check of their own.
class Resolver
{
public:
    void configure(const plan::IndexPlan &plan, const plan::LoopNest &nest, size_t index_step);

    /// `offsets[i]` becomes `bias[i]` plus the offset that the i-th index or tuple names.
    Resolved resolve(const uint8_t *indices, size_t count, const Offsets &bias, Offsets &offsets) const
    {
        if (_in_range && count >= fewest_vector_indices &&
            _in_range(indices, count, _axes[0], bias.data(), offsets.data()))
        {
            return Resolved::All;
        }
        return resolve_each(indices, count, bias, offsets);
    }

private:
    Resolved resolve_each(const uint8_t *indices, size_t count, const Offsets &bias, Offsets &offsets) const;

    Kernel<ResolveInRange>      _in_range;
    Kernel<ResolveLeniently>    _leniently;
    Kernel<ResolvePlainTuples>  _plain;
    Kernel<ResolveAny>          _any;
    size_t                      _index_step       = 0;
    size_t                      _component_stride = 0;
    plan::FixedVector<AxisRule> _axes;
};
}}} // namespace arm_compute::sheaf::cpu
