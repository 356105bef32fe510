#pragma once

#include "src/cpu/scatter/CellNumbers.h"
#include "src/cpu/scatter/InitDst.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for Mean and for wide sums, which round once. Each cell has a slot in scratch, with its wide sums and
/// its count of updates. A slot is opened with the cell's old value, takes the updates, and is closed into the cell.
///
/// The cost must follow the updates, so if they are few, cells get their slots as they are met, through a hash table.
/// Otherwise every cell has one, for as large a range of cells at a time as fits twice the size of dst.
class WideSums
{
public:
    /// `nest` is not empty.
    WideSums(const plan::ScatterPlan &plan, const plan::LoopNest &nest, Isa isa);

    size_t workspace_bytes(const Resources &resources) const
    {
        return resources.workspace_for(lay_out(resources).work);
    }

    /// What a run needs, however few workers it then has.
    size_t least_scratch(const Resources &resources) const { return lay_out(resources).work.scratch; }

    bool scatter(const plan::LoopNest &nest, const ScatterPointers &first, const InitDst *init, const Run &run) const;

private:
    struct Layout
    {
        Work   work; ///< A step is one range of cells in one partition.
        size_t ranges;
        size_t range_cells;
        size_t most_slots;
        size_t buckets; ///< A power of two, or 0 if every cell has a slot.
    };
    class Worker;

    Layout lay_out(const Resources &resources) const;

    Partitions         _partitions;
    Kernel<KeepRange>  _keep;
    Kernel<OpenSlots>  _open;
    Kernel<AddToSlots> _add;
    Kernel<CloseSlots> _close;
    Slots              _format{}; ///< Without its pointers.
    size_t             _slot_bytes;
    size_t             _cells; ///< In a partition.
    size_t             _dst_bytes;
};
}}} // namespace arm_compute::sheaf::cpu
