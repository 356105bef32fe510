#include "src/cpu/gather/GeneralGather.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Mode = MoveBlocks::Mode;

Mode mode_for(const plan::LoopNest &nest, const IndexRun &run, const CpuTraits &traits)
{
    // The hardware prefetches blocks of a page or more well enough, until the whole job leaves the cache.
    constexpr size_t long_block = 4096;
    // It also keeps up with a stream that is written in blocks of up to this size.
    constexpr size_t short_block = 32;

    const size_t stream_bytes = plan::iterations(nest.loops) * nest.block;
    if (stream_bytes >= traits.uncached_output() && find_mover(traits.isa, nest.block, Mode::streaming))
        return Mode::streaming;
    const bool table_is_far  = nest.index_reach() + run.table_reach() > traits.stays_in_l2() && nest.block < long_block;
    const size_t near_stream = traits.has_fast_last_level ? traits.last_level / 4 : traits.stays_in_l2();
    const bool   stream_is_far = stream_bytes > near_stream && nest.block > short_block;
    return table_is_far || stream_is_far ? Mode::far : Mode::near;
}
} // namespace

Kernel<MoveBlocks> find_mover(Isa isa, size_t block, Mode mode)
{
    const size_t power = size_t{1} << (63 - __builtin_clzll(std::min(block, MoveBlocks::largest_unrolled)));
    return find_kernel<MoveBlocks>(isa, {block == power ? power : power + 1, mode});
}

GeneralGather::GeneralGather(const plan::LoopNest &nest, const CpuTraits &traits)
    : _tiles(nest, traits), _resolver(nest, _tiles.run.index_step(), traits.isa),
      _mode(mode_for(nest, _tiles.run, traits)), _move(find_mover(traits.isa, _tiles.piece, _mode))
{
    if (std::any_of(nest.axes.begin(), nest.axes.end(),
                    [](const plan::IndexedAxis &axis) { return axis.policy == OutOfRange::Ignore; }))
        _move_with_holes = find_mover(traits.isa, _tiles.piece, Mode::holes);
}

bool GeneralGather::gather(const GatherPointers &first, const Run &run) const
{
    const size_t blocks = _tiles.run.chunk_steps * _tiles.rows_per_tile;
    return run.share({plan::iterations(_tiles.levels), blocks * (_tiles.piece + sizeof(uint64_t))},
                     [&](size_t begin, size_t end, uint8_t * /*scratch*/) { return gather_tiles(first, begin, end); });
}

void GeneralGather::note(const Run &run) const
{
    run.note(Strategy::general);
    if (_mode != Mode::near)
        run.note(_mode == Mode::far ? Strategy::prefetch : Strategy::streaming);
}

bool GeneralGather::gather_tiles(const GatherPointers &first, size_t begin, size_t end) const
{
    ChunkReader reader(_tiles.run, _resolver);
    for (GatherTiles::Cursor tile(_tiles.levels, begin); begin < end; ++begin, tile.next())
    {
        GatherPointers at      = first + tile;
        const size_t   steps   = _tiles.steps(tile);
        const Resolved outcome = reader.read(at.indices, steps);
        if (outcome == Resolved::BadIndex)
            return false;
        const Kernel<MoveBlocks> &move = outcome == Resolved::All ? _move : _move_with_holes;
        for (size_t rows = _tiles.rows(tile); rows > 0; --rows, at = at + _tiles.row)
            move(at.stream, _tiles.run.stream_step(), at.table, reader.offsets(), steps, _tiles.bytes(tile));
    }
    return true;
}
}}} // namespace arm_compute::sheaf::cpu
