#include "src/cpu/fused/IdSort.h"

#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/OneIndex.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
using Record = IdSort::Record;

constexpr size_t cost_of_a_pick = 32;

constexpr Record record_of(size_t row_bytes, bool has_weight, bool has_number)
{
    const size_t number = row_bytes + (has_weight ? sizeof(float) : 0);
    return {row_bytes, number, number + (has_number ? sizeof(int32_t) : 0)};
}

/// A window of picks on their way into records.
struct Moves
{
    size_t          first;
    size_t          count;
    const uint64_t *ids;
    const uint64_t *rows;
    const uint8_t  *weights;
    uint32_t       *places; ///< For each segment, the next record.
    uint8_t        *records;
    uint32_t        last_record;
};

// The ids have been read a second time, and may have changed. So places are clamped, and the rows of the records are
// resolved again later: one that is out of range is a hole, or was never written.
[[gnu::always_inline]] inline void move_picks(const Moves moves, const Record record)
{
    std::array<uint32_t, chunk_capacity> targets;
#pragma GCC unroll 4
    for (size_t i = 0; i < moves.count; ++i)
        targets[i] = std::min(moves.places[moves.ids[i]]++, moves.last_record);
    std::fill_n(&targets[moves.count], farthest_ahead, targets[0]);
#pragma GCC unroll 4
    for (size_t i = 0; i < moves.count; ++i)
    {
        __builtin_prefetch(moves.records + targets[i + farthest_ahead] * record.end, 1);
        uint8_t *const to = moves.records + targets[i] * record.end;
        if (record.weight == sizeof(uint32_t))
            std::memcpy(to, &moves.rows[i], sizeof(uint32_t));
        else
            std::memcpy(to, &moves.rows[i], sizeof(uint64_t));
        if (record.weight != record.number)
            std::memcpy(to + record.weight, moves.weights + i * sizeof(float), sizeof(float));
        if (const auto number = static_cast<int32_t>(moves.first + i); record.number != record.end)
            std::memcpy(to + record.number, &number, sizeof number);
    }
}

class Parts
{
public:
    Parts(const plan::SegmentPlan &plan, const Run &run, size_t count, uint32_t *memory)
        : _plan(plan), _ids(list_at(run, At::segments_at)),
          _resolver(run.traits.isa, plan.segment_type, plan.segments()), _count(count), _memory(memory)
    {}

    /// A part has a counter for each segment, between a 0 and the number of picks.
    uint32_t *counters(size_t part) const { return _memory + part * (_plan.segments() + 2) + 1; }
    uint8_t  *records() const { return reinterpret_cast<uint8_t *>(counters(_count) - 1); }

    /// Returns false at a bad id.
    bool count(size_t part, std::atomic<bool> &is_sorted) const
    {
        uint32_t *const counts                            = counters(part);
        *std::fill_n(counts - 1, _plan.segments() + 1, 0) = static_cast<uint32_t>(_plan.picks());

        uint64_t previous = part == 0 ? 0 : id_at(first_pick(part) - 1);
        bool     ascends  = true;
        for (size_t first = first_pick(part), end = first_pick(part + 1); first < end; first += chunk_capacity)
        {
            const size_t count = std::min(chunk_capacity, end - first);
            Offsets      ids;
            if (_resolver.resolve(_ids, first, count, ids.data()) != Resolved::All)
                return false;
            ascends = ascends && std::exchange(previous, ids[count - 1]) <= ids[0] &&
                      std::is_sorted(ids.data(), ids.data() + count);
#pragma GCC unroll 4
            for (size_t i = 0; i < count; ++i)
                ++counts[ids[i]];
        }
        if (!ascends)
            is_sorted.store(false, std::memory_order_relaxed);
        return true;
    }

    /// Turns each count into the place of the first of those picks.
    void accumulate() const
    {
        uint32_t place = 0;
        for (size_t segment = 0, end = _plan.segments(); segment < end; ++segment)
        {
            for (size_t part = 0; part < _count; ++part)
                place += std::exchange(counters(part)[segment], place);
        }
    }

    /// Returns false at a bad id or index.
    bool move(size_t part, const Picks &picks, const Record &record) const
    {
        for (size_t first = first_pick(part), end = first_pick(part + 1); first < end; first += window_picks)
        {
            const size_t                    count = std::min(window_picks, end - first);
            Offsets                         ids;
            Offsets                         rows;
            std::array<float, window_picks> collected;
            if (_resolver.resolve(_ids, first, count, ids.data()) != Resolved::All ||
                picks.rows_of(first, count, rows) == Resolved::BadIndex)
                return false;
            const Moves moves{first,
                              count,
                              ids.data(),
                              rows.data(),
                              picks.weights.adjacent(first, count, collected.data()),
                              counters(part),
                              records(),
                              static_cast<uint32_t>(picks.count - 1)};

            // The usual records get loops of their own.
            if (record.weight != sizeof(uint32_t) || record.number != record.end)
                move_picks(moves, record);
            else if (moves.weights != nullptr)
                move_picks(moves, record_of(sizeof(uint32_t), true, false));
            else
                move_picks(moves, record_of(sizeof(uint32_t), false, false));
        }
        return true;
    }

    [[noreturn, gnu::cold]] void refuse(const Run &run) const
    {
        for (size_t pick = 0; pick < _plan.picks(); ++pick)
        {
            if (const uint64_t id = id_at(pick); id >= _plan.segments())
                throw_error(ErrorKind::InvalidIndex, _plan.bad_id_message(pick, id));
        }
        if (run.tensors[At::indices_at].is_given)
            refuse_first_bad_index(_plan, run.tensors[At::indices_at], run.data(At::indices_at));
        _plan.report.refuse({"a segment id was out of range, and then changed while run() was reading it"},
                            ErrorKind::InvalidIndex);
    }

private:
    size_t   first_pick(size_t part) const { return _plan.picks() * part / _count; }
    uint64_t id_at(size_t pick) const { return read_index(_ids.data + pick * _ids.step, _plan.segment_type); }

    const plan::SegmentPlan &_plan;
    List                     _ids;
    ListResolver             _resolver;
    size_t                   _count;
    uint32_t                *_memory;
};
} // namespace

IdSort::IdSort(const plan::SegmentPlan &plan, const Resources &resources)
    : _plan(plan),
      _record(record_of(plan.rows() <= UINT32_MAX ? sizeof(uint32_t) : sizeof(uint64_t),
                        resources.tensors[At::weights_at].is_given, resources.tensors[At::winners_at].is_given))
{
    // The counters of further parts are at most as many as the picks.
    const size_t further =
        _record.end < 16 && least_bytes() > Resources::stack_scratch ? plan.picks() / (plan.segments() + 2) : 0;
    _most_parts = further == 0 ? 1 : std::min(resources.workers_for({plan.picks(), cost_of_a_pick}), further + 1);
}

size_t IdSort::bytes_for(size_t parts) const
{
    return saturating_add(saturating_multiply(_plan.segments() + 2, parts * sizeof(uint32_t)),
                          _plan.picks() * _record.end);
}

SortedPicks IdSort::sort(const Picks &given, Run &run, uint32_t *on_stack) const
{
    size_t count = _most_parts;
    while (count > 1 && !run.has_room_for(bytes_for(count)))
        --count;
    const size_t bytes = bytes_for(count);
    const Parts  parts(_plan, run, count,
                      bytes <= Resources::stack_scratch ? on_stack : reinterpret_cast<uint32_t *>(run.take(bytes)));
    const auto   each_part = [&](const auto &body)
    {
        const auto some = [&](size_t part, size_t end, uint8_t * /*scratch*/)
        {
            while (part < end && body(part))
                ++part;
            return part == end;
        };
        if (!run.share({count, given.count / count * cost_of_a_pick}, some))
            parts.refuse(run);
    };
    const auto offsets_from = [](const uint32_t *first)
    { return List(reinterpret_cast<const uint8_t *>(first), sizeof(uint32_t), sizeof(uint32_t)); };

    std::atomic<bool> is_sorted{true};
    each_part([&](size_t part) { return parts.count(part, is_sorted); });
    parts.accumulate();
    if (is_sorted.load(std::memory_order_relaxed))
        return {given, offsets_from(parts.counters(0))};

    // The last part leaves each of its places at the end of that segment.
    each_part([&](size_t part) { return parts.move(part, given, _record); });
    run.note(Strategy::sorted_by_id);
    const auto field = [&](size_t begin, size_t end)
    { return List(begin == end ? nullptr : parts.records() + begin, end - begin, _record.end); };
    const DataType type = _record.weight == sizeof(uint32_t) ? DataType::U32 : DataType::U64;
    return {{given.count, field(0, _record.weight), ListResolver(run.traits.isa, type, _plan.rows(), POLICY_IGNORE),
             field(_record.weight, _record.number), field(_record.number, _record.end)},
            offsets_from(parts.counters(count - 1) - 1)};
}
}}} // namespace arm_compute::sheaf::cpu
