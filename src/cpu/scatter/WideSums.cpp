#include "src/cpu/scatter/WideSums.h"

#include "src/cpu/FloatMode.h"
#include "src/cpu/scatter/Elements.h"
#include "src/cpu/scatter/Split.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// At most what the hash table takes for each slot: four buckets, and the number of its cell.
constexpr size_t hash_bytes = 4 * sizeof(uint32_t) + sizeof(uint64_t);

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
          _cell_of_slot(reinterpret_cast<uint64_t *>(_buckets + layout.buckets)),
          _slots(reinterpret_cast<uint8_t *>(_cell_of_slot + (layout.buckets == 0 ? 0 : layout.most_slots)))
    {}

    bool sum_range(const Partitions::Cursor &partition, const ScatterPointers &at, size_t range)
    {
        static constexpr uint64_t one = 1;
        static constexpr Offsets  at_one{};

        const Partitions &partitions = _sums._partitions;
        _first_cell                  = std::min(range * _layout.range_cells, _numbers.count);
        const size_t    end_cell     = std::min(_first_cell + _layout.range_cells, _numbers.count);
        const CellRange cells        = _layout.ranges == 1 ? CellRange() : CellRange{_first_cell, end_cell};
        _used                        = _layout.buckets == 0 ? end_cell - _first_cell : 0;
        std::fill_n(_buckets, _layout.buckets, 0);
        open(at.table, 0);

        Partitions::Cursor chunk(partitions.ordered_loops, 0);
        for (size_t left = partitions.chunks; left > 0; --left, chunk.next())
        {
            if (!_reader.read(at.indices + chunk.index, partitions.steps(partition, chunk), cells))
                return false;
            Offsets      slots;
            const size_t opened = _used;
            _layout.buckets == 0 ? find_own_slots(slots) : find_hashed_slots(slots);
            open(at.table, opened);
            _sums._combine(_slots, slots.data(), at.stream + chunk.stream, _reader.sources, _reader.count,
                           partitions.block);
            _sums._count(_slots + _sums._slot.sum_bytes, slots.data(), reinterpret_cast<const uint8_t *>(&one),
                         at_one.data(), _reader.count, _sums._slot.count_bytes);
        }
        for_slots_from(0, [&](uint8_t *slots, const uint64_t *offsets, size_t count)
                       { _sums._close(at.table, offsets, slots, count, _sums._slot); });
        return true;
    }

private:
    /// Calls `use(first slot, offsets of their cells, count)` for groups of the slots in use.
    template <typename Use>
    void for_slots_from(size_t first, const Use &use)
    {
        for (Offsets offsets; first < _used; first += chunk_capacity)
        {
            const size_t count = std::min(chunk_capacity, _used - first);
            if (_layout.buckets == 0)
                _numbers.list_offsets(offsets.data(), _first_cell + first, count);
            for (size_t slot = 0; _layout.buckets != 0 && slot < count; ++slot)
                offsets[slot] = Odometer(_numbers.cells, _cell_of_slot[first + slot]).table;
            use(_slots + first * _sums._slot.bytes(), offsets.data(), count);
        }
    }

    void open(const uint8_t *table, size_t first)
    {
        const SlotFormat &format     = _sums._slot;
        const auto        open_group = [&](uint8_t *slots, const uint64_t *cells, size_t count)
        {
            Offsets each;
            for (size_t slot = 0; slot < count; ++slot)
                each[slot] = slot * format.bytes();
            std::memset(slots, 0, count * format.bytes());
            _sums._fill(slots, each.data(), count, format.sum_bytes, _sums._identity);
            _sums._add_self(slots, each.data(), table, cells, count * format.own_terms, _sums._partitions.block);
        };
        for_slots_from(first, open_group);
    }

    void find_own_slots(Offsets &slots) const
    {
        const size_t bytes = _sums._slot.bytes();
        for (size_t i = 0; i < _reader.count; ++i)
            slots[i] = (_reader.offsets[i] - _first_cell) * bytes;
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
            slots[i] = (_buckets[bucket] - 1) * _sums._slot.bytes();
        }
    }

    const WideSums   &_sums;
    const Layout     &_layout;
    const CellNumbers _numbers;
    const Resolver    _resolver;
    UpdateReader      _reader;
    uint32_t         *_buckets;
    uint64_t         *_cell_of_slot;
    uint8_t          *_slots;
    size_t            _first_cell = 0;
    size_t            _used       = 0;
};

WideSums::WideSums(const plan::ScatterPlan &plan, const plan::LoopNest &nest, Isa isa)
    : _partitions(nest), _keep(find_kernel<KeepRange>(isa, nullptr)), _fill(find_kernel<FillBlocks>(isa, nullptr)),
      _close(find_kernel<CloseSlots>(isa, element_of(plan.dst.data_type))),
      _cells(CellNumbers(_partitions, nest, _partitions.run.chunk_steps).count),
      _dst_bytes(plan.table_shape.total_size() * plan::size_of(plan.dst.data_type))
{
    const DataType type     = plan.dst.data_type;
    const DataType sum_type = !is_float(type) ? DataType::U64 : type == DataType::F64 ? type : DataType::F32;
    const auto     combiner = [&](int function) -> Kernel<CombineBlocks>
    {
        if (plan::size_of(type) == plan::size_of(sum_type))
            return find_kernel<CombineBlocks>(isa, operation_for(function, sum_type));
        return find_kernel<CombineWidening>(isa, {function, element_of(type)});
    };
    _add_self = combiner(FUNCTION_ADD);
    _combine  = combiner(plan.function == ScatterFunction::Sub ? FUNCTION_SUB : FUNCTION_ADD);
    _identity = identity_pattern(FUNCTION_ADD, sum_type);

    const size_t updates = _partitions.updates();
    _slot.sum_bytes      = saturating_multiply(nest.block / plan::size_of(type), plan::size_of(sum_type));
    _slot.count_bytes    = updates <= UINT8_MAX ? 1 : updates <= UINT32_MAX ? 4 : 8;
    _slot.own_terms      = plan.include_self ? 1 : 0;
    _slot.divides        = plan.function == ScatterFunction::Mean;
    _count               = find_kernel<CombineBlocks>(isa, {FUNCTION_ADD, unsigned_element(_slot.count_bytes)});
}

WideSums::Layout WideSums::lay_out(const Resources &resources) const
{
    const size_t slot_bytes = saturating_add(_slot.sum_bytes, _slot.count_bytes);
    const size_t updates    = _partitions.updates();
    const size_t dense      = saturating_multiply(_cells, slot_bytes);
    const size_t hashed     = saturating_multiply(updates, saturating_add(slot_bytes, hash_bytes));
    const size_t allowance  = std::max(resources.traits.l2, 2 * _dst_bytes / resources.workers);
    const bool   is_hashed  = hashed <= std::min(dense, allowance) && updates < UINT32_MAX;

    const bool   shares     = cell_ranges_pay(_partitions.block, is_hashed ? hashed : dense, resources.traits);
    const size_t most_cells = is_hashed ? _cells : std::max<size_t>(allowance / slot_bytes, 1);
    const size_t wanted =
        std::max((_cells - 1) / most_cells + 1, shares ? parts_for_workers(_partitions, resources) : 1);
    const size_t range_cells = (_cells - 1) / wanted + 1;
    const size_t ranges      = (_cells - 1) / range_cells + 1;
    const size_t most_slots  = is_hashed ? std::min(updates, range_cells) : range_cells;
    // At most half of the buckets are ever in use.
    const size_t buckets = is_hashed ? size_t{2} << (64 - __builtin_clzll(most_slots)) : 0;
    // A count is read as a word, even the last.
    const size_t scratch = saturating_add(saturating_multiply(most_slots, slot_bytes),
                                          (is_hashed ? most_slots * hash_bytes : 0) + sizeof(uint64_t));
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
