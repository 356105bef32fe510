#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/gather/GatherPass.h"
#include "src/cpu/ukernels/gather/Specs.h"
#include "src/plan/LoopNest.h"

#include <optional>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A nest that PickDirectly can walk: adjacent indices on one axis give adjacent small blocks.
struct DirectNest
{
    static std::optional<DirectNest> of(const plan::LoopNest &nest, DataType index_type);

    PickDirectly::Key key;
    PickRows          layout;
    plan::Loop        line;
    plan::Loop        row;
    plan::Loops       outer;
};

/// The pass for small blocks from a table in cache, where storing offsets would cost as much as the move itself.
/// It gives up at the first index that is negative or out of range.
class DirectGather : public GatherPass
{
public:
    /// Returns whether this pass suits the nest.
    bool configure(const DirectNest &nest);

private:
    void run_steps(size_t begin, size_t end, const ThreadInfo &info) override;
    void run_tiles(size_t begin, size_t end);

    Kernel<PickDirectly> _pick;
    PickRows             _layout{};
    size_t               _columns      = 0;
    size_t               _rows         = 0;
    size_t               _tile_columns = 0; ///< A tile is part of a long row, or several short ones.
    size_t               _tile_rows    = 0;
    size_t               _tile_count   = 0;
    plan::FixedVector<plan::Loop, MAX_DIMS + 2> _tiles;
};
}}} // namespace arm_compute::sheaf::cpu
