#pragma once

#include "src/cpu/scatter/InitDst.h"
#include "src/cpu/scatter/Split.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for any nest, and for every function that combines an update straight into its cell.
/// Here and in the other strategies, a scatter returns false for a bad index, and `init` is null if it is in place.
class GeneralScatter
{
public:
    /// `nest` is not empty. `dense_bytes` is the size of dst, or 0 if it has gaps.
    GeneralScatter(const plan::ScatterPlan &plan, const plan::LoopNest &nest, size_t dense_bytes, Isa isa);

    /// With less, fewer threads share a histogram.
    size_t workspace_bytes(const plan::LoopNest &nest, const Resources &resources) const;

    bool scatter(const plan::LoopNest &nest, const ScatterPointers &first, const InitDst *init, Run &run) const;

private:
    bool apply(UpdateReader &reader, const Partitions::Cursor &partition, const ScatterPointers &at, const Share &share,
               const Run &run) const;

    Partitions            _partitions;
    Resolver              _resolver;
    Kernel<KeepRange>     _keep;
    Kernel<CombineBlocks> _combine;
    Kernel<CombineDirect> _direct;
    Kernel<FillBlocks>    _fill;
    Operation             _merge; ///< What combines a private table into dst.
    uint64_t              _identity;
    CombineDirect::Rows   _rows{};
    bool                  _drops_self;
    size_t                _private_bytes; ///< See Split.
};
}}} // namespace arm_compute::sheaf::cpu
