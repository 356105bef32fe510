/// \file
/// The launches of partitions.cl, and of update_by_item.
#include "src/gpu/cl/scatter/Scatter.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
constexpr size_t few_steps  = 32; ///< Applying these in turn takes less time than a sort.
constexpr size_t few_groups = 32; ///< Fewer leave most of a GPU idle, where a sort would use it all.

/// A work-item's step waits for an index, and then for its cell.
constexpr size_t waits_per_step = 2;

Nest partitions_of(const Scatter &scatter)
{
    return scatter.nest.only([](const Loop &loop) { return !loop.is_ordered(); });
}

/// The kernels walk one ordered loop. It has a count of 0 here if there are several.
Loop ordered_loop_of(const Scatter &scatter)
{
    const Nest ordered = scatter.nest.only([](const Loop &loop) { return loop.is_ordered(); });
    return ordered.loops.empty() ? Loop() : ordered.loops.size() == 1 ? ordered.loops[0] : Loop{0, {}};
}

/// Launches a kernel for each `window` steps of the ordered loop, of which a work-item takes one in `sharers`.
void launch_in_windows(const Scatter &scatter, const char *kernel, const Sweep &sweep, const Arrays &arrays, Word gate,
                       size_t window, size_t sharers)
{
    const Loop  ordered = ordered_loop_of(scatter);
    ScatterArgs args{sweep, scatter.indexer.indexing(), gate, scatter.reduction, 0, ordered.strides};
    Offsets    &origin = args.sweep.lines.origin;
    for (size_t done = 0; done < ordered.count; done += window)
    {
        args.count = std::min(window, ordered.count - done);
        scatter.recipe.launch(scatter.combiner(), kernel,
                              {sweep.items, waits_per_step * divide_up(args.count, sharers)}, args, arrays,
                              {Argument::State, Scatter::dst, Scatter::indices, Scatter::updates});
        origin.index += window * ordered.strides.index;
        origin.stream += window * ordered.strides.stream;
        origin.number += window * ordered.strides.number;
    }
}
} // namespace

bool suits_partition_per_item(const Scatter &scatter)
{
    Arrays       arrays{};
    const Sweep  sweep = sweep_of(partitions_of(scatter), arrays, scatter.piece(), 1);
    const size_t steps = ordered_loop_of(scatter).count;

    // Partitions that lie apart would each run along memory, where a GPU wants neighbours to read side by side.
    const bool fills_device =
        sweep.items >= items_per_unit * scatter.recipe.limits().compute_units && sweep.along.stream <= sweep.piece;
    return scatter.is_stepwise() && steps != 0 && (steps <= few_steps || fills_device);
}

const char *write_partition_per_item(const Scatter &scatter, Word gate)
{
    // Short enough that a launch within its limit still has the work-items to fill the device.
    constexpr size_t window = 2048;

    Arrays      arrays = scatter.indexer.arrays();
    const Sweep sweep  = sweep_of(partitions_of(scatter), arrays, scatter.piece(), 1);
    launch_in_windows(scatter, scatter.is_update() ? "update_by_item" : "combine_by_item", sweep, arrays, gate, window,
                      1);
    return "partition_per_item";
}

bool suits_partition_per_group(const Scatter &scatter)
{
    // A sort takes slices for one block, where these groups would each read the same indices.
    return scatter.is_stepwise() && !scatter.is_update() && scatter.nest.block == scatter.element_size &&
           ordered_loop_of(scatter).count != 0 && partitions_of(scatter).without_slices().iterations() >= few_groups;
}

const char *write_partition_per_group(const Scatter &scatter, Word gate)
{
    const Nest   partitions = partitions_of(scatter);
    const size_t group      = scatter.recipe.group_size(Family::Combine);
    Arrays       arrays     = scatter.indexer.arrays();
    Sweep        sweep{};
    sweep.lines = lines_of(partitions, arrays);
    sweep.items = partitions.iterations() * group;

    // If every step hits one cell, one work-item applies them all.
    launch_in_windows(scatter, "combine_by_group", sweep, arrays, gate, most_serial_steps / waits_per_step, group);
    return "partition_per_group";
}
}}} // namespace arm_compute::sheaf::gpu
