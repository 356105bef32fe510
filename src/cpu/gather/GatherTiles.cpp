#include "src/cpu/gather/GatherTiles.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using plan::Loop;

/// Small enough to share out evenly, and large enough to hide the cost of starting a tile.
constexpr size_t tile_bytes = size_t{64} << 10U;

/// Below this, the calls along a run cost more than its elements.
constexpr size_t short_run = 8;

size_t innermost_without_indices(const plan::Loops &loops)
{
    return std::find_if(loops.begin(), loops.end(), [](const Loop &loop) { return loop.index == 0; }) - loops.begin();
}

/// The innermost loop that steps through the indices, or else the innermost. If padding keeps a short one from
/// folding, strided steps along the next loop are the lesser cost.
size_t level_of_run(const plan::LoopNest &nest)
{
    const plan::Loops &loops = nest.loops;
    const Loop  *found = std::find_if(loops.begin(), loops.end(), [](const Loop &loop) { return loop.index != 0; });
    const size_t level = found == loops.end() ? 0 : found - loops.begin();
    if (level + 1 >= loops.size() || loops[level].count >= short_run || nest.block * short_run > tile_bytes)
        return level;

    plan::Loops    rest = loops;
    const IndexRun run(rest, level);
    const bool     is_stuck = run.chunks.count == 1 && run.chunk_steps < short_run && level < rest.size() &&
                          innermost_without_indices(rest) == rest.size() && rest[level].count > run.chunk_steps;
    return is_stuck ? level + loops.size() - rest.size() : level;
}
} // namespace

GatherTiles::GatherTiles(const plan::LoopNest &nest, const CpuTraits &traits)
    : GatherTiles(nest, traits, nest.loops, level_of_run(nest))
{}

GatherTiles::GatherTiles(const plan::LoopNest &nest, const CpuTraits &traits, plan::Loops rest, size_t run_level)
    : piece(nest.block < 2 * tile_bytes ? nest.block : tile_bytes),
      run(rest, run_level, std::max<size_t>(tile_bytes / piece, 1)), _last_piece(piece + nest.block % piece)
{
    const size_t row_level = innermost_without_indices(rest);
    row                    = row_level < rest.size() ? rest[row_level] : Loop();
    rows_per_tile          = tile_bytes / (run.chunk_steps * piece);
    // Rows outside the run take turns, chunk by chunk, and must stay in L2 together.
    if (run.chunks.count > 1 && row_level >= run_level)
        rows_per_tile = std::min(rows_per_tile, traits.slab() / nest.index_reach());
    rows_per_tile = std::clamp<size_t>(rows_per_tile, 1, row.count);

    levels.push_back({nest.block / piece, piece, 0, piece});
    for (size_t level = 0; level <= rest.size(); ++level)
    {
        if (level == run_level)
        {
            _chunk_level = levels.size();
            levels.push_back(run.chunks);
        }
        if (level == row_level)
        {
            _row_level = levels.size();
            levels.push_back(row.in_groups_of(rows_per_tile));
        }
        else if (level < rest.size())
            levels.push_back(rest[level]);
    }
}
}}} // namespace arm_compute::sheaf::cpu
