#include "src/cpu/scatter/WideSums.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/scatter/Elements.h"
#include "src/cpu/scatter/Split.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// At most what the hash table takes for each slot: four buckets, and the number of its cell.
constexpr size_t hash_bytes = 4 * sizeof(uint32_t) + sizeof(uint64_t);

/// Finding a cell through the hash table costs about as much as opening and closing this many bytes of slots in order.
constexpr size_t hash_cost = 128;

/// A multiplication alone would send cells that are evenly spaced, by some distances, to the same few buckets.
uint64_t mixed(uint64_t number)
{
    constexpr uint64_t golden = 0x9E3779B97F4A7C15;
    number *= golden;
    return (number ^ number >> 32U) * golden;
}
} // namespace

/// One worker's state, for partitions whose chunks have the same number of steps.
class WideSums::Worker
{
public:
    Worker(const WideSums &sums, const Layout &layout, const plan::LoopNest &nest, size_t steps, uint8_t *scratch,
           Isa isa)
        : _sums(sums), _layout(layout), _numbers(sums._partitions, nest, steps),
          _resolver(_numbers.numbered_nest, _numbers.numbered_run.index_step(), isa),
          _reader(_numbers.numbered_run, _resolver, sums._keep), _buckets(reinterpret_cast<uint32_t *>(scratch)),
          _cell_of_slot(reinterpret_cast<uint64_t *>(_buckets + layout.buckets)), _slots(sums._format)
    {
        const bool   carries   = sums._partitions.updates() >= Slots::many_updates;
        const size_t sum_bytes = sums._slot_bytes - sizeof(uint32_t) * (carries ? 2 : 1);
        _slots.sums    = reinterpret_cast<uint8_t *>(_cell_of_slot + (layout.buckets == 0 ? 0 : layout.most_slots));
        _slots.counts  = reinterpret_cast<uint32_t *>(_slots.sums + layout.most_slots * sum_bytes);
        _slots.carries = carries ? _slots.counts + layout.most_slots : nullptr;
    }

    bool sum_range(const Partitions::Cursor &partition, const ScatterPointers &at, size_t range)
    {
        const Partitions &partitions = _sums._partitions;
        _first_cell                  = std::min(range * _layout.range_cells, _numbers.count);
        const size_t    end_cell     = std::min(_first_cell + _layout.range_cells, _numbers.count);
        const CellRange cells        = _layout.ranges == 1 ? CellRange() : CellRange{_first_cell, end_cell};
        _used                        = _layout.buckets == 0 ? end_cell - _first_cell : 0;
        std::fill_n(_buckets, _layout.buckets, 0);
        pair_with_cells(_sums._open, at.table, 0);

        Partitions::Cursor chunk(partitions.ordered_loops, 0);
        for (size_t left = partitions.chunks; left > 0; --left, chunk.next())
        {
            if (!_reader.read(at.indices + chunk.index, partitions.steps(partition, chunk), cells))
                return false;
            if (_layout.buckets == 0)
            {
                _sums._add(_slots, _reader.offsets, _first_cell, at.stream + chunk.stream, _reader.sources,
                           _reader.count);
                continue;
            }
            Offsets      slots;
            const size_t opened = _used;
            find_hashed_slots(slots);
            pair_with_cells(_sums._open, at.table, opened);
            _sums._add(_slots, slots.data(), uint64_t{0}, at.stream + chunk.stream, _reader.sources, _reader.count);
        }
        pair_with_cells(_sums._close, at.table, 0);
        return true;
    }

private:
    /// Opens or closes the slots in use, from `slot` on, as many at once as lie in one row of cells.
    template <typename Spec>
    void pair_with_cells(const Kernel<Spec> &kernel, uint8_t *table, size_t slot) const
    {
        const plan::Loop row = _numbers.row;
        while (slot < _used)
        {
            const size_t cell   = _layout.buckets == 0 ? _first_cell + slot : _cell_of_slot[slot];
            const size_t end    = _layout.buckets == 0 ? _used : slot + 1;
            const size_t passed = cell < row.count ? 0 : cell / row.count;
            size_t       column = cell - passed * row.count;
            for (Odometer at(_numbers.rows, passed); slot < end; at.next(), column = 0)
            {
                const size_t count = std::min(row.count - column, end - slot);
                kernel(_slots, slot, count, table + at.table + column * row.table, row.table);
                slot += count;
            }
        }
    }

    /// A bucket holds one more than the number of a slot, or 0.
    void find_hashed_slots(Offsets &slots)
    {
        const size_t last = _layout.buckets - 1;
        for (size_t i = 0; i < _reader.count; ++i)
        {
            const uint64_t cell   = _reader.offsets[i];
            size_t         bucket = mixed(cell) >> __builtin_clzll(last);
            while (_buckets[bucket] != 0 && _cell_of_slot[_buckets[bucket] - 1] != cell)
                bucket = (bucket + 1) & last;
            if (_buckets[bucket] == 0)
            {
                _cell_of_slot[_used] = cell;
                _buckets[bucket]     = static_cast<uint32_t>(++_used);
            }
            slots[i] = _buckets[bucket] - 1;
        }
    }

    const WideSums   &_sums;
    const Layout     &_layout;
    const CellNumbers _numbers;
    const Resolver    _resolver;
    UpdateReader      _reader;
    uint32_t         *_buckets;
    uint64_t         *_cell_of_slot;
    Slots             _slots;
    size_t            _first_cell = 0;
    size_t            _used       = 0;
};

WideSums::WideSums(const plan::ScatterPlan &plan, const plan::LoopNest &nest, Isa isa)
    : _partitions(nest), _keep(find_kernel<KeepRange>(isa, nullptr)),
      _open(find_kernel<OpenSlots>(isa, element_of(plan.dst.data_type))),
      _add(find_kernel<AddToSlots>(isa, element_of(plan.dst.data_type))),
      _close(find_kernel<CloseSlots>(isa, element_of(plan.dst.data_type))),
      _cells(CellNumbers(_partitions, nest, _partitions.run.chunk_steps).count),
      _dst_bytes(plan.table_shape.total_size() * plan::size_of(plan.dst.data_type))
{
    const DataType type     = plan.dst.data_type;
    const size_t   sum_size = is_float(type) && type != DataType::F64 ? sizeof(float) : sizeof(uint64_t);
    _format.elements        = nest.block / plan::size_of(type);
    _format.includes_self   = plan.include_self;
    _format.subtracts       = plan.function == ScatterFunction::Sub;
    _format.divides         = plan.function == ScatterFunction::Mean;
    _slot_bytes             = saturating_add(saturating_multiply(_format.elements, sum_size),
                                             sizeof(uint32_t) * (_partitions.updates() >= Slots::many_updates ? 2 : 1));
}

WideSums::Layout WideSums::lay_out(const Resources &resources) const
{
    const size_t updates   = _partitions.updates();
    const size_t dense     = saturating_multiply(_cells, _slot_bytes);
    const size_t hashed    = saturating_multiply(updates, saturating_add(_slot_bytes, hash_bytes));
    const size_t allowance = std::max(resources.traits.l2, 2 * _dst_bytes / resources.workers);
    const bool   is_hashed = hashed <= allowance && updates < UINT32_MAX && hashed + updates * hash_cost <= dense;

    const bool   shares     = cell_ranges_pay(_partitions.block, is_hashed ? hashed : dense, resources.traits);
    const size_t most_cells = is_hashed ? _cells : std::max<size_t>(allowance / _slot_bytes, 1);
    const size_t wanted =
        std::max((_cells - 1) / most_cells + 1, shares ? parts_for_workers(_partitions, resources) : 1);
    const size_t range_cells = (_cells - 1) / wanted + 1;
    const size_t ranges      = (_cells - 1) / range_cells + 1;
    const size_t most_slots  = is_hashed ? std::min(updates, range_cells) : range_cells;
    // At most half of the buckets are ever in use.
    const size_t buckets = is_hashed ? size_t{2} << (64 - __builtin_clzll(most_slots)) : 0;
    const size_t scratch = saturating_multiply(most_slots, saturating_add(_slot_bytes, is_hashed ? hash_bytes : 0));
    const size_t cost    = saturating_add(scratch, hashed / ranges);
    return {{_partitions.count * ranges, cost, scratch}, ranges, range_cells, most_slots, buckets};
}

bool WideSums::scatter(const plan::LoopNest &nest, const ScatterPointers &first, const InitDst *init,
                       const Run &run) const
{
    if (init != nullptr)
        init->copy_all(run);
    const Layout layout = lay_out(run);
    run.note(layout.buckets == 0 ? Strategy::dense_sums : Strategy::hashed_sums);
    if (layout.ranges > 1)
        run.note(Strategy::by_cells);

    const IndexRun &steps      = _partitions.run;
    const auto      sum_ranges = [&](size_t begin, size_t end, uint8_t *scratch)
    {
        const StandardFloatMode float_mode;
        Partitions::Cursor      partition(_partitions.owning_loops, begin / layout.ranges);
        const auto              chunk_steps = [&]
        { return steps.chunks.table != 0 ? steps.steps_in(partition.counter(0)) : steps.chunk_steps; };
        for (size_t range = begin % layout.ranges; begin < end;)
        {
            const size_t width = chunk_steps();
            for (Worker worker(*this, layout, nest, width, scratch, run.traits.isa);
                 begin < end && chunk_steps() == width; ++begin)
            {
                if (!worker.sum_range(partition, first + partition, range))
                    return false;
                if (++range == layout.ranges)
                {
                    range = 0;
                    partition.next();
                }
            }
        }
        return true;
    };
    return run.share(layout.work, sum_ranges);
}
}}} // namespace arm_compute::sheaf::cpu
