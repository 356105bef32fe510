#pragma once

#include "src/cpu/gather/GatherPass.h"
#include "src/cpu/gather/GatherTiles.h"
#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The general pass, for any nest, a plain copy_nest() included: each tile resolves its indices to offsets, and then
/// moves blocks. It gives up only at an index that is an error.
class GatherKernel : public GatherPass
{
public:
    /// `nest` is not empty.
    void configure(const plan::IndexPlan &plan, const plan::LoopNest &nest);

private:
    void run_steps(size_t begin, size_t end, const ThreadInfo &info) override;
    void repeat_for_rows(Offsets &offsets, size_t steps) const;

    Kernel<MoveBlocks> _move;
    Kernel<MoveBlocks> _move_with_holes;
    size_t             _rows_per_move = 1;
    Resolver           _resolver;
    GatherTiles        _tiles;
};

/// The micro-kernel that copies blocks of this size.
Kernel<MoveBlocks> find_mover(size_t block, MoveBlocks::Mode mode);
}}} // namespace arm_compute::sheaf::cpu
