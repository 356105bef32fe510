#include "src/cpu/scatter/MeanKernel.h"

#include "src/core/Saturating.h"
#include "src/cpu/scatter/Arithmetic.h"
#include "src/rules/Reduce.h"

#include <new>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t most_groups = 64;

/// 2^64 over the golden ratio, which spreads keys that rise in equal steps.
constexpr uint64_t fibonacci_multiplier = 0x9E3779B97F4A7C15;

int bits_to_count(size_t count)
{
    return count <= 2 ? 1 : 64 - __builtin_clzll(count - 1);
}

/// The workspace is sized for the worst indices. calloc() leaves untouched the pages that the real ones never need.
template <typename T>
T *zeros(size_t groups, size_t per_group)
{
    void *memory = std::calloc(saturating_multiply(groups, per_group), sizeof(T));
    if (memory == nullptr)
    {
        throw std::bad_alloc();
    }
    return static_cast<T *>(memory);
}
} // namespace

void MeanKernel::configure(const plan::ScatterPlan &plan, const plan::LoopNest &nest, const TableFacts & /*table*/)
{
    const Element element = element_of(plan.dst.data_type);
    _lanes.configure(plan, nest);
    _fill         = find_kernel<FillBlocks>(nullptr);
    _add          = find_kernel<CombineBlocks>(operation_for(FUNCTION_MEAN, element));
    _finish       = find_kernel<FinishMean>(element);
    _identity     = identity_pattern(FUNCTION_ADD, sum_element(element));
    _include_self = plan.include_self;
    _elements     = nest.block / size_of(element);
    _sum_bytes    = saturating_multiply(_elements, size_of(sum_element(element)));

    const size_t lane_steps = _lanes.turn_count * _lanes.line.chunk_steps;
    size_t       named      = _lanes.line.moves_table ? _lanes.line.chunk_steps : 1;
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        named *= std::max<size_t>(axis.limit, 1);
    }
    _most_cells = std::min({lane_steps, named, _lanes.reach / nest.block});
    choose_hash();

    _lanes_per_group    = (_lanes.lane_count + most_groups - 1) / most_groups;
    const size_t groups = (_lanes.lane_count + _lanes_per_group - 1) / _lanes_per_group;
    _cells.reset(zeros<MeanCell>(groups, _most_cells));
    _buckets.reset(zeros<uint64_t>(groups, size_t{1} << _bucket_bits));
    _sums.reset(zeros<uint8_t>(groups * _most_cells, _sum_bytes));
    set_range(groups, _lanes_per_group * lane_steps * (_sum_bytes + sizeof(MeanCell)));
}

void MeanKernel::choose_hash()
{
    // Blocks do not overlap, so their offsets still differ without their low bits. If those keys are few, each has a
    // bucket of its own: nothing collides, and neighbours stay neighbours.
    _block_bits           = 63 - __builtin_clzll(_lanes.block);
    const int key_bits    = bits_to_count((_lanes.reach >> _block_bits) + 1);
    const int needed_bits = bits_to_count(_most_cells) + 1;
    _bucket_bits          = std::min(key_bits, needed_bits);
    _multiplier           = key_bits <= needed_bits ? uint64_t{1} << (64 - key_bits) : fibonacci_multiplier;
}

const char *MeanKernel::name() const
{
    return "ScatterMean";
}

void MeanKernel::copy_and_apply(FirstCopy *first_copy)
{
    if (first_copy != nullptr)
    {
        first_copy->copy_all();
    }
    schedule();
}

void MeanKernel::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    const StandardFloatMode float_mode;
    const size_t            first_lane = begin * _lanes_per_group;
    Lanes::Cursor           lane(_lanes.lanes, first_lane);
    for (size_t left = std::min(end * _lanes_per_group, _lanes.lane_count) - first_lane; left > 0; --left, lane.next())
    {
        Tally tally{&_buckets[begin << _bucket_bits], &_cells[begin * _most_cells],
                    &_sums[begin * _most_cells * _sum_bytes], 0};

        const bool is_valid = add_up(lane, tally);
        for (size_t number = 0; number < tally.count; ++number)
        {
            tally.buckets[tally.cells[number].bucket] = 0;
        }
        if (!is_valid)
        {
            note_bad_index();
            return;
        }
        _finish(_table + lane.table, tally.cells, tally.sums, tally.count, _elements);
    }
}

bool MeanKernel::add_up(const Lanes::Cursor &lane, Tally &tally) const
{
    Pairs         pairs;
    Offsets       new_sums;
    Offsets       new_cells;
    Lanes::Cursor turn(_lanes.turns, 0);
    for (size_t left = _lanes.turn_count; left > 0; --left, turn.next())
    {
        if (!_lanes.resolve(_indices + lane.index + turn.index, _lanes.steps(lane, turn), {}, pairs))
        {
            return false;
        }
        const size_t known = tally.count;
        find_sums(pairs, tally);
        const size_t added = tally.count - known;
        for (size_t i = 0; i < added; ++i)
        {
            new_sums[i]  = (known + i) * _sum_bytes;
            new_cells[i] = tally.cells[known + i].offset;
        }
        if (added != 0)
        {
            _fill(tally.sums, new_sums.data(), size_t{1}, added * _sum_bytes, _identity);
            _add(tally.sums, new_sums.data(), _table + lane.table, new_cells.data(), _include_self ? added : 0,
                 _lanes.block);
        }
        _add(tally.sums, pairs.offsets.data(), _stream + lane.stream + turn.stream, pairs.sources, pairs.count,
             _lanes.block);
    }
    return true;
}

void MeanKernel::find_sums(Pairs &pairs, Tally &tally) const
{
    const size_t last_bucket = (size_t{1} << _bucket_bits) - 1;
    for (size_t i = 0; i < pairs.count; ++i)
    {
        const uint64_t offset = pairs.offsets[i];
        size_t         bucket = (offset >> _block_bits) * _multiplier >> (64 - _bucket_bits);
        while (tally.buckets[bucket] != 0 && tally.cells[tally.buckets[bucket] - 1].offset != offset)
        {
            bucket = (bucket + 1) & last_bucket;
        }
        if (tally.buckets[bucket] == 0)
        {
            tally.cells[tally.count] = {offset, _include_self ? 1U : 0U, bucket};
            tally.buckets[bucket]    = ++tally.count;
        }
        const size_t number = tally.buckets[bucket] - 1;
        ++tally.cells[number].terms;
        pairs.offsets[i] = number * _sum_bytes;
    }
}
}}} // namespace arm_compute::sheaf::cpu
