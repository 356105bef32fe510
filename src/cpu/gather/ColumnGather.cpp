#include "src/cpu/gather/ColumnGather.h"

#include "src/cpu/Odometer.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t cache_line = 64;

/// A strip should stay in L2 while indices and results stream past it.
constexpr size_t strip_bytes = size_t{512} << 10U;

/// Even from L3, a strip one line wide beats the whole table. This bounds the workspace of a thread.
constexpr size_t largest_strip = size_t{4} << 20U;

constexpr size_t rows_ahead = 6;
} // namespace

bool ColumnGather::configure(const DirectNest &nest)
{
    const size_t limit = nest.layout.limit;
    const size_t width = std::max<size_t>(strip_bytes / limit / cache_line, 1) * cache_line;
    _block             = nest.key.block;
    _columns           = nest.line.count;
    _rows              = nest.row.count;
    _pick              = find_kernel<PickDirectly>(nest.key);
    // Packing reads every row, which pays only if a fair share of them is picked.
    if (!_pick || nest.key.form != PickDirectly::Form::columns || nest.row.table != 0 ||
        limit > largest_strip / width || _columns * _block < 2 * width || _rows < limit / 4)
    {
        return false;
    }

    _layout             = nest.layout;
    _table_stride       = _layout.stride;
    _layout.stride      = width;
    _layout.index_ahead = rows_ahead * _layout.index_step;
    _layout.dst_ahead   = rows_ahead * _layout.dst_step;

    const size_t strip_columns = width / _block;
    _strips                    = {};
    _strips.push_back({(_columns + strip_columns - 1) / strip_columns, width, strip_columns * nest.line.index, width});
    for (const plan::Loop &loop : nest.outer)
    {
        _strips.push_back(loop);
    }
    set_workers();
    return true;
}

void ColumnGather::set_workers()
{
    _workers = std::clamp<size_t>(Scheduler::get().num_threads(), 1, plan::iterations(_strips));
    _workspace.resize(std::max(_workspace.size(), _workers * _layout.limit * _layout.stride + cache_line));
    set_range(_workers, work_worth_a_thread, IScheduler::StrategyHint::STATIC);
}

bool ColumnGather::gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream)
{
    set_workers();
    _next_strip.store(0, std::memory_order_relaxed);
    return GatherPass::gather(table, indices, stream);
}

void ColumnGather::pack(uint8_t *strip, const uint8_t *table, size_t bytes) const
{
    for (size_t row = 0; row < _layout.limit; ++row)
    {
        const uint8_t *coming = table + std::min(row + rows_ahead, _layout.limit - 1) * _table_stride;
        for (size_t at = 0; at < bytes; at += cache_line)
        {
            __builtin_prefetch(coming + at);
        }
        __builtin_prefetch(coming + bytes - 1);
        std::memcpy(strip + row * _layout.stride, table + row * _table_stride, bytes);
    }
}

void ColumnGather::run_steps(size_t begin, size_t /*end*/, const ThreadInfo & /*info*/)
{
    const size_t to_aligned    = (0 - reinterpret_cast<uintptr_t>(_workspace.data())) % cache_line;
    uint8_t     *strip         = _workspace.data() + to_aligned + begin * _layout.limit * _layout.stride;
    const size_t strip_columns = _layout.stride / _block;
    for (size_t number = _next_strip++; number < plan::iterations(_strips) && !has_given_up(); number = _next_strip++)
    {
        const Odometer at(_strips, number);
        const size_t   columns = std::min(strip_columns, _columns - at.counter(0) * strip_columns);
        // Indices that this pass cannot take usually show in the first row, before the strip has been packed.
        if (_pick(_layout, _stream + at.stream, strip, _indices + at.index, columns, size_t{1}))
        {
            pack(strip, _table + at.table, columns * _block);
            if (_pick(_layout, _stream + at.stream, strip, _indices + at.index, columns, _rows))
            {
                continue;
            }
        }
        give_up();
    }
}
}}} // namespace arm_compute::sheaf::cpu
