#include "src/cpu/fused/SegmentReducer.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
static_assert(window_picks <= batch_capacity);

template <typename Byte>
Matrix<Byte> starting_at(const Matrix<Byte> &matrix, size_t row, size_t column)
{
    return {matrix.data + row * matrix.row + column * matrix.step, matrix.row, matrix.step};
}

/// How many of these ascending numbers are at most `limit`. Unlike std::upper_bound, it has no branch to mispredict.
size_t count_up_to(uint64_t limit, const uint64_t *numbers, size_t count)
{
    if (count == 0 || numbers[count - 1] <= limit)
        return count;
    size_t found = 0;
    for (; count != 0; count /= 2)
        found += static_cast<size_t>(numbers[found + (count - 1) / 2] <= limit) * ((count + 1) / 2);
    return found;
}

/// A place among the picks, and the segment that comes next there.
struct Position
{
    size_t segment;
    size_t pick;
};

/// The end of the next piece of work: as many whole segments as fit, or else a part of one. The last part is a piece
/// by itself too, since the unbranched kernel cannot resume a segment.
Position end_of_piece(const Offsets &offsets, Position from, Position end, size_t most_picks, size_t most_segments)
{
    const bool   is_begun = from.pick != offsets[from.segment];
    const size_t limit    = std::min(from.pick + most_picks, end.pick);
    const size_t most     = std::min(end.segment - from.segment, is_begun ? 1 : most_segments);
    const size_t whole    = count_up_to(limit, &offsets[from.segment + 1], most);
    return {from.segment + whole, whole == 0 ? limit : offsets[from.segment + whole]};
}
} // namespace

SegmentReducer::SegmentReducer(const plan::SegmentPlan &plan, const Grouping &grouping, const Run &run, Columns columns)
    : _grouping(grouping), _run(run), _columns(columns), _table(table_of(plan, run)),
      _dst(matrix_of<uint8_t>(run, At::dst_at)), _winners(matrix_of<uint8_t>(run, At::winners_at)),
      _kernels(plan, run, columns.count), _window(grouping.picks(), _winners.data != nullptr)
{
    _batch.width       = columns.count;
    _batch.longest_run = _kernels.longest_run;
    _batch.divides     = plan.function == ScatterFunction::Mean;
    _batch.unfinished  = &_unfinished;
    _batch.to_half     = _kernels.to_half;
    _batch.winners     = _new_winners.data();
    if (_kernels.decode)
    {
        count_from(0, _decoded_rows, columns.count * sizeof(float));
        _batch.table = reinterpret_cast<const uint8_t *>(_decoded.data());
        return;
    }
    const size_t skipped = bytes_of(_table, columns.first);
    _batch.table         = _table.codes.data + skipped;
    _batch.trailer       = is_rowwise(_table.format) ? bytes_of(_table, _table.width) - skipped : 0;
    _batch.ahead         = _kernels.ahead;
}

bool SegmentReducer::reduce(size_t first, size_t count)
{
    Offsets offsets;
    if (!_grouping.read(first, count, offsets))
        return false;
    for (Position at{0, offsets[0]}; at.segment < count;)
    {
        const Position window_end = end_of_piece(offsets, at, {count, offsets[count]}, window_picks, count);
        if (!_window.open(at.pick, window_end.pick, _kernels.decode ? 1 : _table.codes.row))
            return false;
        while (at.segment != window_end.segment || at.pick != window_end.pick)
        {
            const Position to    = end_of_piece(offsets, at, window_end, _kernels.most_picks, _kernels.most_segments);
            const size_t   whole = to.segment - at.segment;
            const size_t   picks = _window.place_of(to.pick) - _window.place_of(at.pick);
            point_at_picks(_window.place_of(at.pick), picks);
            point_at_ends(at.pick, to.pick, &offsets[at.segment + 1], whole);
            reduce_batch(first + at.segment, whole, picks);
            at = to;
        }
    }
    return true;
}

void SegmentReducer::point_at_picks(size_t place, size_t count)
{
    _batch.rows    = _window.rows_from(place);
    _batch.weights = _window.weights_from(place);
    _batch.numbers = _window.numbers_from(place);
    if (!_kernels.decode)
        return;
    _kernels.decode(_table, _batch.rows, count, _kernels.ahead, _columns, reinterpret_cast<uint8_t *>(_decoded.data()),
                    _columns.count * sizeof(float));
    _batch.rows = _decoded_rows.data();
}

void SegmentReducer::point_at_ends(size_t begin, size_t end, const uint64_t *ends, size_t whole)
{
    _batch.goes_on  = whole == 0;
    _batch.segments = std::max<size_t>(whole, 1);
    _batch.ends     = ends;
    _batch.origin   = begin;
    if (!_batch.goes_on && !_window.has_holes())
        return;
    for (size_t i = 0; i < _batch.segments; ++i)
        _places[i] = _window.place_of(std::min<size_t>(ends[i], end));
    _places[_batch.segments] = 0;
    _batch.ends              = _places.data();
    _batch.origin            = _window.place_of(begin);
}

void SegmentReducer::reduce_batch(size_t first, size_t whole, size_t picks)
{
    const Matrix<uint8_t> dst   = starting_at(_dst, first, _columns.first);
    const size_t          width = _columns.count;
    _batch.dst                  = _kernels.store ? reinterpret_cast<uint8_t *>(_new_values.data()) : dst.data;
    _batch.dst_row              = _kernels.store ? width * sizeof(float) : dst.row;

    // If the first segment has the mean length, all may have. The processor then predicts their ends.
    const bool may_be_even = picks == whole * (_batch.ends[0] - _batch.origin);
    const bool are_short   = _kernels.unbranched && whole > 1 && !may_be_even && 2 * picks <= 5 * whole;
    if (are_short)
        _run.note(Strategy::short_segments);
    (are_short ? _kernels.unbranched : _kernels.reduce)(_batch);
    _batch.earlier_picks = _batch.goes_on ? _batch.earlier_picks + picks : 0;

    if (_kernels.store)
        _kernels.store(_new_values.data(), width, whole, dst);
    if (_kernels.store_winners)
        _kernels.store_winners(_new_winners.data(), width, whole, starting_at(_winners, first, _columns.first));
}
}}} // namespace arm_compute::sheaf::cpu
