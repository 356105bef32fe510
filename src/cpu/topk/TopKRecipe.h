#pragma once

#include "src/cpu/topk/TileSelector.h"

#include <optional>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A TopK laid over strides. It is immutable, so threads may share it, and it borrows its plan. Its steps are tiles.
///
/// A few long rows would keep few threads busy. Nearly all their time goes on the maxima of their blocks, so threads
/// then share those first.
class TopKRecipe
{
public:
    /// A lean one is for a run that has too little workspace.
    TopKRecipe(const plan::TopKPlan &plan, const plan::TensorDesc *tensors, const CpuTraits &traits,
               bool is_lean = false);

    /// With less, dense rows take a slower strategy, which needs none while k is small.
    size_t workspace_bytes(const Resources &resources) const;

    void run(Run &run) const;

private:
    void select(Run &run) const;

    /// Returns the block maxima of all rows, or null if each tile is to find its own.
    const uint8_t *share_block_maxima(Run &run) const;

    Work   tile_work() const;
    Work   block_work() const;
    size_t shared_maxima_bytes(const Resources &resources) const;

    const plan::TopKPlan       &_plan;
    plan::Loops                 _tiles;
    size_t                      _tile_level = 0; ///< The loop whose rows make the tiles.
    std::optional<TileSelector> _selector;       ///< None if there is no result.
};
}}} // namespace arm_compute::sheaf::cpu
