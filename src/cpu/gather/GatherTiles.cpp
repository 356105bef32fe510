#include "src/cpu/gather/GatherTiles.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Small enough to share out evenly, and large enough to hide the cost of starting a tile.
constexpr size_t tile_bytes = size_t{64} << 10U;

/// Rows that take turns, chunk by chunk, must stay in L2 together.
constexpr size_t shared_rows_bytes = size_t{128} << 10U;

/// Below this, the calls along a line cost more than its elements.
constexpr size_t short_line = 8;

/// The innermost loop that steps through the indices, or else the innermost.
size_t innermost_with_indices(const plan::Loops &loops)
{
    const auto *found =
        std::find_if(loops.begin(), loops.end(), [](const plan::Loop &loop) { return loop.index != 0; });
    return found == loops.end() ? 0 : static_cast<size_t>(found - loops.begin());
}

/// The innermost loop that leaves the indices alone. There may be none.
size_t innermost_without_indices(const plan::Loops &loops)
{
    const auto *found =
        std::find_if(loops.begin(), loops.end(), [](const plan::Loop &loop) { return loop.index == 0; });
    return static_cast<size_t>(found - loops.begin());
}
} // namespace

void GatherTiles::configure(const plan::LoopNest &nest)
{
    const size_t pieces = std::max<size_t>(nest.block / tile_bytes, 1);
    piece               = pieces == 1 ? nest.block : tile_bytes;
    _last_piece         = nest.block - (pieces - 1) * piece;
    table_reach         = nest.block;
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        table_reach += axis.limit == 0 ? 0 : (axis.limit - 1) * axis.stride;
    }

    const size_t most_steps = std::max<size_t>(tile_bytes / piece, 1);
    plan::Loops  rest       = nest.loops;
    size_t       line_level = innermost_with_indices(rest);
    line.take_from(rest, line_level, most_steps);
    const bool lacks_rows = innermost_without_indices(rest) == rest.size();
    if (line.chunk_steps < std::min(short_line, most_steps) && lacks_rows && line_level < rest.size() &&
        rest[line_level].count > line.chunk_steps && line.chunks.count == 1)
    {
        // Padding has kept a short line from folding. Strided steps along the next loop are the lesser cost.
        line_level += nest.loops.size() - rest.size();
        rest = nest.loops;
        line.take_from(rest, line_level, most_steps);
    }

    const size_t row_level   = innermost_without_indices(rest);
    const bool   rows_inside = row_level < line_level;
    row                      = row_level < rest.size() ? rest[row_level] : plan::Loop();
    rows_per_tile            = tile_bytes / (line.chunk_steps * piece);
    if (line.chunks.count > 1 && !rows_inside)
    {
        rows_per_tile = std::min(rows_per_tile, shared_rows_bytes / table_reach);
    }
    rows_per_tile = std::clamp<size_t>(rows_per_tile, 1, row.count);

    levels = {};
    levels.push_back({pieces, piece, 0, piece});
    for (size_t level = 0; level <= rest.size(); ++level)
    {
        if (level == line_level)
        {
            _chunk_level = levels.size();
            levels.push_back(line.chunks);
        }
        if (level == row_level)
        {
            _row_level = levels.size();
            levels.push_back({(row.count + rows_per_tile - 1) / rows_per_tile, rows_per_tile * row.table, 0,
                              rows_per_tile * row.stream});
        }
        else if (level < rest.size())
        {
            levels.push_back(rest[level]);
        }
    }
    count = 1;
    for (const plan::Loop &level : levels)
    {
        count *= level.count;
    }
}
}}} // namespace arm_compute::sheaf::cpu
