#include "src/cpu/gather/GatherKernel.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// A table that reaches further than this is taken to be out of cache.
constexpr size_t near_table_bytes = size_t{512} << 10U;

size_t size_class(size_t block)
{
    const size_t power = size_t{1} << (63 - __builtin_clzll(std::min(block, MoveBlocks::largest_unrolled)));
    return block == power ? power : power + 1;
}
} // namespace

void GatherKernel::configure(const plan::IndexPlan &plan, const plan::LoopNest &nest)
{
    _tiles.configure(nest);
    _resolver.configure(plan, nest, _tiles.line.index_step);
    const size_t size = size_class(_tiles.piece);
    const auto   mode = _tiles.table_reach > near_table_bytes ? MoveBlocks::Mode::far : MoveBlocks::Mode::near;
    _move             = find_kernel<MoveBlocks>({size, mode});
    _move_with_holes  = find_kernel<MoveBlocks>({size, MoveBlocks::Mode::holes});
    set_range(_tiles.count, _tiles.line.chunk_steps * _tiles.rows_per_tile * (_tiles.piece + sizeof(uint64_t)));
}

const char *GatherKernel::name() const
{
    return "Gather";
}

void GatherKernel::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    Offsets  offsets;
    Resolved outcome        = Resolved::All;
    size_t   resolved_index = 0;
    size_t   resolved_steps = 0;
    for (GatherTiles::Cursor at(_tiles.levels, begin);; at.next())
    {
        const size_t steps = _tiles.steps(at);
        if (at.index != resolved_index || steps > resolved_steps)
        {
            outcome        = _resolver.resolve(_indices + at.index, steps, _tiles.line.bias, offsets);
            resolved_index = at.index;
            resolved_steps = steps;
        }
        if (outcome == Resolved::BadIndex)
        {
            _failed.store(true, std::memory_order_relaxed);
            return;
        }
        const Kernel<MoveBlocks> &move = outcome == Resolved::All ? _move : _move_with_holes;
        for (size_t row = 0, rows = _tiles.rows(at); row < rows; ++row)
        {
            move(_stream + at.stream + row * _tiles.row.stream, _tiles.line.stream_step,
                 _table + at.table + row * _tiles.row.table, offsets.data(), steps, _tiles.bytes(at));
        }
        if (++begin == end)
        {
            return;
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
