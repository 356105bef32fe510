#include "src/cpu/fused/IdSort.h"

#include "src/cpu/index/IndexCheck.h"
#include "src/cpu/index/OneIndex.h"

#include <cstring>
#include <numeric>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t cost_of_a_pick = 32; ///< See CpuTraits::work_worth_a_thread.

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
        __builtin_prefetch(moves.records + targets[i + farthest_ahead] * record.bytes(), 1);
        uint8_t *const to = moves.records + targets[i] * record.bytes();
        if (record.row == sizeof(uint32_t))
            std::memcpy(to, &moves.rows[i], sizeof(uint32_t));
        else
            std::memcpy(to, &moves.rows[i], sizeof(uint64_t));
        if (record.weight != 0)
            std::memcpy(to + record.row, moves.weights + i * sizeof(float), sizeof(float));
        if (const auto number = static_cast<int32_t>(moves.first + i); record.number != 0)
            std::memcpy(to + record.row + record.weight, &number, sizeof number);
    }
}

/// The steps of the sort, for each of some equal parts of the picks. The memory holds their counters, then the records.
class Parts
{
public:
    Parts(const plan::SegmentPlan &plan, const Run &run, size_t parts, uint32_t *memory)
        : _plan(plan), _ids(list_at(run, At::segments_at)),
          _resolver(run.traits.isa, plan.segment_type, plan.segments()), _parts(parts), _memory(memory)
    {}

    /// A part has a counter for each segment, after a 0.
    uint32_t *counters(size_t part) const { return _memory + part * (_plan.segments() + 1) + 1; }
    uint8_t  *records() const { return reinterpret_cast<uint8_t *>(counters(_parts) - 1); }

    /// Sets the counters of the last part to the ends of the segments. Returns false unless the ids are good and in
    /// order.
    bool find_ends() const
    {
        uint32_t *const ends = counters(_parts - 1);
        uint64_t        last = 0;
        std::fill(ends - 1, ends + _plan.segments(), 0);
        for (size_t first = 0; first < _plan.picks(); first += window_picks)
        {
            const size_t count = std::min(window_picks, _plan.picks() - first);
            Offsets      ids;
            if (_resolver.resolve(_ids, first, count, ids.data()) != Resolved::All || ids[0] < last ||
                !never_fall(ids, count))
                return false;
            last = ids[count - 1];
#pragma GCC unroll 4
            for (size_t i = 0; i < count; ++i)
                ends[ids[i]] = static_cast<uint32_t>(first + i + 1);
        }

        // An empty segment ends where the one before it does.
        std::partial_sum(ends, ends + _plan.segments(), ends, [](uint32_t a, uint32_t b) { return std::max(a, b); });
        return true;
    }

    /// Returns false at a bad id.
    bool count_ids(size_t part) const
    {
        uint32_t *const counts = counters(part);
        std::fill(counts - 1, counts + _plan.segments(), 0);
        for (size_t first = first_pick(part), end = first_pick(part + 1); first < end; first += chunk_capacity)
        {
            const size_t count = std::min(chunk_capacity, end - first);
            Offsets      ids;
            if (_resolver.resolve(_ids, first, count, ids.data()) != Resolved::All)
                return false;
#pragma GCC unroll 4
            for (size_t i = 0; i < count; ++i)
                ++counts[ids[i]];
        }
        return true;
    }

    /// Turns each count into the place of the first of those picks.
    void accumulate() const
    {
        uint32_t place = 0;
        for (size_t segment = 0, end = _plan.segments(); segment < end; ++segment)
        {
            for (size_t part = 0; part < _parts; ++part)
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
            if (record.row != sizeof(uint32_t) || record.number != 0)
                move_picks(moves, record);
            else if (moves.weights != nullptr)
                move_picks(moves, {sizeof(uint32_t), sizeof(float), 0});
            else
                move_picks(moves, {sizeof(uint32_t), 0, 0});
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
    size_t   first_pick(size_t part) const { return _plan.picks() * part / _parts; }
    uint64_t id_at(size_t pick) const { return read_index(_ids.data + pick * _ids.step, _plan.segment_type); }

    const plan::SegmentPlan &_plan;
    List                     _ids;
    ListResolver             _resolver;
    size_t                   _parts;
    uint32_t                *_memory;
};
} // namespace

IdSort::IdSort(const plan::SegmentPlan &plan, const Resources &resources)
    : _plan(plan), _record{plan.rows() <= UINT32_MAX ? sizeof(uint32_t) : sizeof(uint64_t),
                           resources.tensors[At::weights_at].is_given ? sizeof(float) : 0,
                           resources.tensors[At::winners_at].is_given ? sizeof(int32_t) : 0}
{
    // Further parts bring at most a counter for each pick. They must not make a call need a workspace that it could do
    // without, or one beyond the manual's limit.
    constexpr size_t most_bytes_a_pick = 16;
    if (least_bytes() > Resources::stack_scratch && _record.bytes() + sizeof(uint32_t) <= most_bytes_a_pick)
        _most_parts =
            std::min(resources.workers_for({plan.picks(), cost_of_a_pick}), 1 + plan.picks() / (plan.segments() + 1));
}

size_t IdSort::bytes_for(size_t parts) const
{
    return saturating_add(saturating_multiply(_plan.segments() + 1, parts * sizeof(uint32_t)),
                          _plan.picks() * _record.bytes());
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
    const List offsets(reinterpret_cast<const uint8_t *>(parts.counters(count - 1) - 1), sizeof(uint32_t),
                       sizeof(uint32_t));
    if (parts.find_ends())
        return {given, offsets};

    // The last part leaves each of its places at the end of that segment.
    each_part([&](size_t part) { return parts.count_ids(part); });
    parts.accumulate();
    each_part([&](size_t part) { return parts.move(part, given, _record); });
    run.note(Strategy::sorted_by_id);
    const auto field = [&](size_t start, size_t size)
    { return List(size == 0 ? nullptr : parts.records() + start, size, _record.bytes()); };
    const DataType type = _record.row == sizeof(uint32_t) ? DataType::U32 : DataType::U64;
    return {{given.count, field(0, _record.row), ListResolver(run.traits.isa, type, _plan.rows(), POLICY_IGNORE),
             field(_record.row, _record.weight), field(_record.row + _record.weight, _record.number)},
            offsets};
}
}}} // namespace arm_compute::sheaf::cpu
