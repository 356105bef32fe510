#include "src/cpu/gather/GatherKernel.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Data beyond this size is taken to be out of a core's own caches.
constexpr size_t near_bytes = size_t{512} << 10U;

/// The hardware prefetches blocks of a page or more well enough, until the whole job leaves the cache.
constexpr size_t long_block = 4096;

/// A call of a micro-kernel costs about as much as this many small blocks.
constexpr size_t short_line = 32;
} // namespace

Kernel<MoveBlocks> find_mover(size_t block, MoveBlocks::Mode mode)
{
    const size_t power = size_t{1} << (63 - __builtin_clzll(std::min(block, MoveBlocks::largest_unrolled)));
    return find_kernel<MoveBlocks>({block == power ? power : power + 1, mode});
}

void GatherKernel::configure(const plan::IndexPlan &plan, const plan::LoopNest &nest)
{
    _tiles.configure(nest);
    const Line &line = _tiles.line;
    _resolver.configure(plan, nest, line.index_step);

    const size_t stream_bytes  = plan::iterations(nest.loops) * nest.block;
    const bool   table_is_far  = _tiles.table_reach > near_bytes && nest.block < long_block;
    const bool   stream_is_far = stream_bytes > near_bytes && nest.block > short_line;
    _move = find_mover(_tiles.piece, table_is_far || stream_is_far ? MoveBlocks::Mode::far : MoveBlocks::Mode::near);
    if (stream_bytes >= uncached_output)
    {
        const Kernel<MoveBlocks> streaming = find_mover(_tiles.piece, MoveBlocks::Mode::streaming);
        _move                              = streaming ? streaming : _move;
    }
    _move_with_holes = find_mover(_tiles.piece, MoveBlocks::Mode::holes);

    const bool rows_join = line.chunks.count == 1 && line.chunk_steps <= short_line &&
                           _tiles.row.stream == line.chunk_steps * line.stream_step;
    _rows_per_move = rows_join ? std::min(chunk_capacity / 4 / line.chunk_steps, _tiles.rows_per_tile) : 1;
    set_range(_tiles.count, line.chunk_steps * _tiles.rows_per_tile * (_tiles.piece + sizeof(uint64_t)));
}

/// Extends the offsets of one short row over the next rows, so that one call moves them all.
void GatherKernel::repeat_for_rows(Offsets &offsets, size_t steps) const
{
    for (size_t step = steps; step < steps * _rows_per_move; ++step)
    {
        offsets[step] = offsets[step - steps] == hole ? hole : offsets[step - steps] + _tiles.row.table;
    }
}

void GatherKernel::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    Offsets  offsets;
    Resolved outcome        = Resolved::All;
    size_t   resolved_index = 0;
    size_t   resolved_steps = 0;
    for (GatherTiles::Cursor at(_tiles.levels, begin); begin < end; ++begin, at.next())
    {
        const size_t steps = _tiles.steps(at);
        if (at.index != resolved_index || steps > resolved_steps)
        {
            outcome = _resolver.resolve(_indices + at.index, steps, _tiles.line.bias, offsets);
            if (outcome == Resolved::BadIndex)
            {
                give_up();
                return;
            }
            repeat_for_rows(offsets, steps);
            resolved_index = at.index;
            resolved_steps = steps;
        }
        const Kernel<MoveBlocks> &move = outcome == Resolved::All ? _move : _move_with_holes;
        for (size_t row = 0, rows = _tiles.rows(at); row < rows; row += _rows_per_move)
        {
            move(_stream + at.stream + row * _tiles.row.stream, _tiles.line.stream_step,
                 _table + at.table + row * _tiles.row.table, offsets.data(),
                 steps * std::min(_rows_per_move, rows - row), _tiles.bytes(at));
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
