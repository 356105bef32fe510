#pragma once

#include "src/cpu/Run.h"
#include "src/cpu/gather/GatherTiles.h"
#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for any nest, a plain copy_nest() included: each tile resolves its indices to offsets, and then moves
/// blocks. Here and in the other strategies, a gather returns false for a bad index.
class GeneralGather
{
public:
    /// `nest` is not empty.
    GeneralGather(const plan::LoopNest &nest, const CpuTraits &traits);

    bool gather(const GatherPointers &first, const Run &run) const;

    /// On this thread, for a strategy that hands over part of a tile.
    bool gather_alone(const GatherPointers &first) const
    {
        return gather_tiles(first, 0, plan::iterations(_tiles.levels));
    }

    /// Tells the run that this strategy has done some of it, which a copy has not.
    void note(const Run &run) const;

private:
    bool gather_tiles(const GatherPointers &first, size_t begin, size_t end) const;

    GatherTiles        _tiles;
    Resolver           _resolver;
    MoveBlocks::Mode   _mode;
    Kernel<MoveBlocks> _move;
    Kernel<MoveBlocks> _move_with_holes;
};

/// The micro-kernel that copies blocks of this size.
Kernel<MoveBlocks> find_mover(Isa isa, size_t block, MoveBlocks::Mode mode);
}}} // namespace arm_compute::sheaf::cpu
