#include "src/cpu/fused/SegmentReducer.h"

#include "src/rules/Reduce.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// The rows of a table that has just been decoded.
constexpr Offsets counting = []
{
    Offsets rows{};
    count_from(0, rows);
    return rows;
}();

/// The chunk that takes least time for a segment of this width. Wide chunks need few passes, and narrow ones overlap
/// less.
size_t best_chunk(size_t width, Isa isa, bool has_winners)
{
    const size_t widest = widest_chunk(isa, has_winners);
    const auto   cost   = [&](size_t chunk) { return (width + 2 * chunk - 1) / (2 * chunk) * (2 * chunk + widest); };
    size_t       best   = widest;
    while (best > width)
        best /= 2;
    for (const size_t chunk : {has_winners ? 0 : widest / 4 * 3, widest / 2, widest / 4})
    {
        if (chunk >= 8 && chunk <= width && cost(chunk) < cost(best))
            best = chunk;
    }
    return best;
}

template <typename Byte>
Matrix<Byte> from(const Matrix<Byte> &matrix, size_t row, size_t column)
{
    return {matrix.data + row * matrix.row + column * matrix.step, matrix.row, matrix.step};
}
} // namespace

SegmentReducer::SegmentReducer(const plan::SegmentPlan &plan, const ListResolver &indices, const Grouping &grouping,
                               const Run &run)
    : _plan(plan), _indices(indices), _grouping(grouping), _run(run), _table(table_of(plan, run)),
      _dst(matrix_of<uint8_t>(run, At::dst_at)), _winners(matrix_of<uint8_t>(run, At::winners_at))
{
    if (plan.dst.data_type != DataType::F32 || _dst.step != sizeof(float))
        _store = find_store(run.traits.isa, plan.dst.data_type);
    if (_winners.data != nullptr)
        _store_winners = find_store(run.traits.isa, DataType::S64);
    _batch.ends            = _ends.data();
    _batch.earlier_values  = _earlier_values.data();
    _batch.earlier_winners = _earlier_winners.data();
    _batch.winners         = _new_winners.data();
}

bool SegmentReducer::reduce(size_t first_segment, size_t end_segment, size_t first_column, size_t end_column)
{
    for (size_t column = first_column; column < end_column && first_segment < end_segment; column += tile_values)
    {
        _columns = {column, std::min(tile_values, end_column - column)};
        choose_kernels();
        for (size_t first = first_segment; first < end_segment; first += window_picks)
        {
            if (!reduce_segments(first, std::min(window_picks, end_segment - first)))
                return false;
        }
    }
    return true;
}

Kernel<ReduceSegments> SegmentReducer::find_reducer(int format, size_t width) const
{
    const Isa    isa         = _run.traits.isa;
    const bool   has_winners = _winners.data != nullptr;
    const size_t chunk       = best_chunk(width, isa, has_winners);
    return find_kernel<ReduceSegments>(
        isa, {static_cast<uint8_t>(format), function_of(_plan), has_winners, static_cast<uint8_t>(chunk)});
}

void SegmentReducer::choose_kernels()
{
    const size_t width = _columns.count;
    _ahead             = picks_ahead(_table, width);
    _most_segments     = _store || _store_winners ? tile_values / width : window_picks;
    _reduce            = has_adjacent_codes(_table) ? find_reducer(_table.format, width) : Kernel<ReduceSegments>();
    _batch.width       = width;
    _run.note(_reduce ? Strategy::direct : Strategy::decoded_first);
    if (_reduce)
    {
        const size_t skipped = bytes_of(_table, _columns.first);
        _decode              = {};
        _most_picks          = window_picks;
        _batch.table         = _table.codes.data + skipped;
        _batch.table_row     = _table.codes.row;
        _batch.trailer       = is_rowwise(_table.format) ? bytes_of(_table, _table.width) - skipped : 0;

        // Within a segment, a pick ahead is only one pass's columns ahead. In a later segment, it is a whole row.
        const size_t pass = std::min(width, 2 * widest_chunk(_run.traits.isa, _winners.data != nullptr));
        _batch.ahead      = std::clamp(_plan.picks() / _plan.segments(), _ahead, picks_ahead(_table, pass));
        return;
    }
    _reduce          = find_reducer(FORMAT_F32, width);
    _decode          = find_decoder(_run, _table, width);
    _most_picks      = decoded_values / width;
    _batch.table     = reinterpret_cast<const uint8_t *>(_decoded.data());
    _batch.table_row = width * sizeof(float);
    _batch.ahead     = 0;
}

bool SegmentReducer::reduce_segments(size_t first, size_t count)
{
    Offsets offsets;
    if (!_grouping.read(first, count, offsets.data()))
        return false;
    _pick = _window.end = offsets[0];
    for (size_t done = 0; done < count;)
    {
        if (_pick == _window.end && !open_window(_pick, std::min<size_t>(_pick + window_picks, offsets[count])))
            return false;
        done += reduce_batch(first + done, &offsets[done + 1], std::min(count - done, _most_segments));
    }
    return true;
}

bool SegmentReducer::open_window(size_t begin, size_t end)
{
    const size_t         count  = end - begin;
    const size_t         left   = _plan.picks() - begin;
    const int32_t *const order  = _grouping.order();
    Window              &window = _window;
    window.begin                = begin;
    window.end                  = end;
    window.has_holes            = false;
    window.numbers              = order != nullptr ? order + begin : window.listed_numbers.data();
    if (order == nullptr && _store_winners)
        count_from(begin, window.listed_numbers);

    const List weights = list_at(_run, At::weights_at);
    window.weights =
        weights.data == nullptr ? nullptr : weights.adjacent(begin, count, order, window.collected_weights.data());

    if (!_run.tensors[At::indices_at].is_given)
    {
        count_from(begin, window.rows);
        if (order != nullptr)
            std::copy_n(order + begin, std::min(count + farthest_ahead, left), window.rows.begin());
        return true;
    }
    const Resolved outcome =
        _indices.resolve_ahead(list_at(_run, At::indices_at), begin, count, left, order, window.rows.data());
    if (outcome == Resolved::WithHoles)
        close_holes();
    return outcome != Resolved::BadIndex;
}

void SegmentReducer::close_holes()
{
    Window      &window = _window;
    const size_t count  = window.end - window.begin;
    size_t       kept   = 0;
    for (size_t i = 0; i < count; ++i)
    {
        const uint64_t row    = window.rows[i];
        window.kept_before[i] = static_cast<uint16_t>(kept);
        window.rows[kept]     = row;
        if (window.weights != nullptr)
            std::memmove(&window.collected_weights[kept], window.weights + i * sizeof(float), sizeof(float));
        if (_store_winners)
            window.listed_numbers[kept] = window.numbers[i];
        kept += row != hole ? 1 : 0;
    }
    std::memmove(&window.rows[kept], &window.rows[count], farthest_ahead * sizeof(uint64_t));
    window.kept_before[count] = static_cast<uint16_t>(kept);
    window.has_holes          = true;
    window.numbers            = window.listed_numbers.data();
    if (window.weights != nullptr)
        window.weights = reinterpret_cast<const uint8_t *>(window.collected_weights.data());
}

void SegmentReducer::point_at_picks(size_t place, size_t count)
{
    _batch.rows    = &_window.rows[place];
    _batch.weights = _window.weights == nullptr ? nullptr : _window.weights + place * sizeof(float);
    _batch.numbers = _window.numbers + place;
    if (!_decode)
        return;
    _decode(_table, _batch.rows, count, _ahead, _columns, reinterpret_cast<uint8_t *>(_decoded.data()),
            _batch.table_row);
    _batch.rows = counting.data();
}

size_t SegmentReducer::reduce_batch(size_t segment, const uint64_t *ends, size_t count)
{
    const size_t limit = std::min(_window.end, _pick + _most_picks);
    const size_t place = _window.place_of(_pick);
    size_t       whole = 0;
    for (; whole < count && ends[whole] <= limit; ++whole)
        _ends[whole] = static_cast<uint32_t>(_window.place_of(ends[whole]) - place);

    // The segment that runs past the limit is begun now, and goes on in the next batch.
    const bool is_cut = whole < count;
    _pick             = is_cut ? limit : ends[whole - 1];
    _ends[whole]      = static_cast<uint32_t>(_window.place_of(_pick) - place);
    point_at_picks(place, _ends[whole]);

    const Matrix<uint8_t> dst   = from(_dst, segment, _columns.first);
    const size_t          width = _columns.count;
    _batch.segments             = whole + (is_cut ? 1 : 0);
    _batch.divided              = _plan.function == ScatterFunction::Mean ? whole : 0;
    _batch.dst                  = _store ? reinterpret_cast<uint8_t *>(_new_values.data()) : dst.data;
    _batch.dst_row              = _store ? width * sizeof(float) : dst.row;
    _reduce(_batch);

    if (_store)
        _store(_new_values.data(), width, whole, dst);
    if (_store_winners)
        _store_winners(_new_winners.data(), width, whole, from(_winners, segment, _columns.first));
    _batch.earlier_picks = whole == 0 ? _batch.earlier_picks + _ends[0] : _ends[whole] - _ends[whole - 1];
    if (_batch.earlier_picks != 0)
    {
        std::memcpy(_earlier_values.data(), _batch.dst + whole * _batch.dst_row, width * sizeof(float));
        if (_store_winners)
            std::copy_n(&_new_winners[whole * width], width, _earlier_winners.begin());
    }
    return whole;
}
}}} // namespace arm_compute::sheaf::cpu
