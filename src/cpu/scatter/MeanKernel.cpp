#include "src/cpu/scatter/MeanKernel.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/Saturating.h"
#include "src/cpu/scatter/Arithmetic.h"
#include "src/rules/Reduce.h"

#include <new>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t most_groups = 64;

/// 2^64 over the golden ratio, which spreads keys that rise in equal steps.
constexpr uint64_t fibonacci_multiplier = 0x9E3779B97F4A7C15;
} // namespace

/// The workspace is sized for the worst indices. calloc() leaves untouched the pages that the real ones never need.
template <typename T>
void MeanKernel::Workspace<T>::reserve(size_t count)
{
    if (count > _count)
    {
        void *memory = std::calloc(count, sizeof(T));
        if (memory == nullptr)
        {
            throw std::bad_alloc();
        }
        _items.reset(static_cast<T *>(memory));
        _count = count;
    }
}

void MeanKernel::configure(const plan::ScatterPlan &plan, const plan::LoopNest &nest, const TableFacts & /*table*/)
{
    const Element element = element_of(plan.dst.data_type);
    _lanes.configure(plan, nest);
    _fill      = find_kernel<FillBlocks>(nullptr);
    _add       = find_kernel<CombineBlocks>(operation_for(FUNCTION_MEAN, element));
    _finish    = find_kernel<FinishMean>(element);
    _identity  = identity_pattern(FUNCTION_ADD, sum_type(element));
    _own_terms = plan.include_self ? 1 : 0;
    _elements  = nest.block / size_of(element);
    _sum_bytes = saturating_multiply(_elements, data_size_from_type(sum_type(element)));

    choose_buckets(nest);

    _lanes_per_group     = (_lanes.lane_count + most_groups - 1) / most_groups;
    const size_t groups  = (_lanes.lane_count + _lanes_per_group - 1) / _lanes_per_group;
    const size_t buckets = saturating_multiply(groups, _bucket_count);
    _buckets.reserve(buckets);
    _used.reserve(buckets);
    _sums.reserve(saturating_multiply(buckets, _sum_bytes));
    set_range(groups, _lanes_per_group * _lanes.lane_steps() * (_sum_bytes + sizeof(MeanBucket)));
}

void MeanKernel::choose_buckets(const plan::LoopNest &nest)
{
    size_t named = _lanes.line.moves_table ? _lanes.line.chunk_steps : 1;
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        named *= axis.limit;
    }
    // A power of two, at most half of which is ever in use.
    const size_t hashed = size_t{2} << (64 - __builtin_clzll(std::min(named, _lanes.lane_steps())));

    // Blocks do not overlap, so their offsets still differ without their low bits. If those keys are few, each has a
    // bucket of its own: nothing collides, and neighbours stay neighbours. One more keeps room in the list of those
    // used.
    _block_bits       = 63 - __builtin_clzll(_lanes.block);
    const size_t keys = (_lanes.reach >> _block_bits) + 1;
    _may_collide      = hashed < keys;
    _bucket_count     = std::min(hashed, keys);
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
        const size_t first = begin * _bucket_count;
        Tally        tally{&_buckets[first], &_sums[first * _sum_bytes], &_used[first], 0};
        const bool   is_valid = add_up(lane, tally);
        // Even after a bad index, so that the next run finds the buckets empty.
        _finish(_table + lane.table, tally, _elements, _own_terms);
        if (!is_valid)
        {
            note_bad_index();
            return;
        }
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
        const size_t known = tally.used_count;
        _may_collide ? find_sums<true>(pairs, tally) : find_sums<false>(pairs, tally);
        const size_t added = tally.used_count - known;
        for (size_t i = 0; i < added; ++i)
        {
            new_sums[i]  = tally.used[known + i] * _sum_bytes;
            new_cells[i] = tally.buckets[tally.used[known + i]].offset;
        }
        _fill(tally.sums, new_sums.data(), added, _sum_bytes, _identity);
        _add(tally.sums, new_sums.data(), _table + lane.table, new_cells.data(), added * _own_terms, _lanes.block);
        _add(tally.sums, pairs.offsets.data(), _stream + lane.stream + turn.stream, pairs.sources, pairs.count,
             _lanes.block);
    }
    return true;
}

template <bool MayCollide>
void MeanKernel::find_sums(Pairs &pairs, Tally &tally) const
{
    // Copies, because to the compiler any store below might change a member.
    const size_t last_bucket = _bucket_count - 1;
    const size_t sum_bytes   = _sum_bytes;
    const size_t count       = pairs.count;
    size_t       used_count  = tally.used_count;
    for (size_t i = 0; i < count; ++i)
    {
        const uint64_t offset = pairs.offsets[i];
        size_t         number = offset >> _block_bits;
        if constexpr (MayCollide)
        {
            number = number * fibonacci_multiplier >> __builtin_clzll(last_bucket);
            while (tally.buckets[number].updates != 0 && tally.buckets[number].offset != offset)
            {
                number = (number + 1) & last_bucket;
            }
        }
        // Whether a cell is new is unpredictable, so each is listed, and only the count depends on it.
        const uint64_t updates = tally.buckets[number].updates;
        tally.buckets[number]  = {offset, updates + 1};
        tally.used[used_count] = number;
        used_count += updates == 0 ? 1 : 0;
        pairs.offsets[i] = number * sum_bytes;
    }
    tally.used_count = used_count;
}
}}} // namespace arm_compute::sheaf::cpu
