#include "src/cpu/fused/SegmentReducer.h"

#include "src/rules/Reduce.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
struct Reducer
{
    Kernel<ReduceSegments> kernel;
    size_t                 pass = 0;
};

/// The one that takes least time for this width, if any: wide passes are few, and narrow ones overlap less. A narrower
/// instruction set serves only where no pass fits.
Reducer best_reducer(Isa isa, int format, int function, bool has_winners, size_t width)
{
    constexpr size_t overhead = 32; // Of a pass, in columns.
    const auto       cost     = [&](size_t pass) { return (width + pass - 1) / pass * (pass + overhead); };

    Reducer                          best;
    const KernelList<ReduceSegments> list = kernels_of<ReduceSegments>(isa);
    for (const auto *entry = list.first; entry != list.first + list.count; ++entry)
    {
        const ReduceSegments::Key &key = entry->key;
        if (key.format == format && key.function == function && key.has_winners == has_winners &&
            first_chunk(key.pass) <= width && (!best.kernel || cost(key.pass) < cost(best.pass)))
            best = {{isa, *entry}, key.pass};
    }
    return best.kernel || isa == Isa::portable ? best
                                               : best_reducer(narrower(isa), format, function, has_winners, width);
}

template <typename Byte>
Matrix<Byte> from(const Matrix<Byte> &matrix, size_t row, size_t column)
{
    return {matrix.data + row * matrix.row + column * matrix.step, matrix.row, matrix.step};
}
} // namespace

SegmentReducer::SegmentReducer(const plan::SegmentPlan &plan, const Grouping &grouping, const Run &run)
    : _plan(plan), _grouping(grouping), _run(run), _table(table_of(plan, run)),
      _dst(matrix_of<uint8_t>(run, At::dst_at)), _winners(matrix_of<uint8_t>(run, At::winners_at))
{
    if (plan.dst.data_type != DataType::F32 || _dst.step != sizeof(float))
        _store = find_store(run.traits.isa, plan.dst.data_type);
    if (_winners.data != nullptr)
        _store_winners = find_store(run.traits.isa, DataType::S64);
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

void SegmentReducer::choose_kernels()
{
    const size_t width = _columns.count;
    const auto   find  = [&](int format)
    { return best_reducer(_run.traits.isa, format, function_of(_plan), _winners.data != nullptr, width); };
    const Reducer direct = has_adjacent_codes(_table) ? find(_table.format) : Reducer{};
    _ahead               = picks_ahead(_table, width);
    _most_segments       = _store || _store_winners ? tile_values / width : window_picks;
    _batch.width         = width;
    _batch.together      = window_picks;
    _run.note(direct.kernel ? Strategy::direct : Strategy::decoded_first);
    if (direct.kernel)
    {
        const size_t skipped = bytes_of(_table, _columns.first);
        _reduce              = direct.kernel;
        _decode              = {};
        _most_picks          = window_picks;
        _batch.table         = _table.codes.data + skipped;
        _batch.trailer       = is_rowwise(_table.format) ? bytes_of(_table, _table.width) - skipped : 0;
        _batch.ahead         = picks_ahead(_table, std::min(width, direct.pass));

        // A segment has all its passes at once if they share cache lines, or if its rows are long enough to stream. A
        // pick ahead in a later segment is then a whole row ahead.
        if (width > direct.pass && (bytes_of(_table, direct.pass) < cache_line || bytes_of(_table, width) >= 1024))
        {
            _batch.together = 1;
            _batch.ahead    = std::clamp(_plan.picks() / _plan.segments(), _ahead, _batch.ahead);
        }
        return;
    }
    count_from(0, _decoded_rows, width * sizeof(float));
    _reduce      = find(FORMAT_F32).kernel;
    _decode      = find_decoder(_run, _table, width);
    _most_picks  = decoded_values / width;
    _batch.table = reinterpret_cast<const uint8_t *>(_decoded.data());
    _batch.ahead = 0;
}

bool SegmentReducer::reduce_segments(size_t first, size_t count)
{
    Offsets offsets;
    if (!_grouping.read(first, count, offsets))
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
    const size_t count  = end - begin;
    const Picks &picks  = _grouping.picks();
    Window      &window = _window;
    window.begin        = begin;
    window.end          = end;
    window.has_holes    = false;
    window.weights      = picks.weights.adjacent(begin, count, window.collected_weights.data());

    // Numbers lie in records, and so are always collected.
    if (_store_winners && picks.numbers.adjacent(begin, count, window.numbers.data()) == nullptr)
        count_from(begin, window.numbers);

    const Resolved outcome = picks.rows_of(begin, count, window.rows, _decode ? 1 : _table.codes.row);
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
            window.numbers[kept] = window.numbers[i];
        kept += row != hole ? 1 : 0;
    }
    std::memmove(&window.rows[kept], &window.rows[count], farthest_ahead * sizeof(uint64_t));
    window.kept_before[count] = static_cast<uint16_t>(kept);
    window.has_holes          = true;
    if (window.weights != nullptr)
        window.weights = reinterpret_cast<const uint8_t *>(window.collected_weights.data());
}

void SegmentReducer::point_at_picks(size_t place, size_t count)
{
    _batch.rows    = &_window.rows[place];
    _batch.weights = _window.weights == nullptr ? nullptr : _window.weights + place * sizeof(float);
    _batch.numbers = _window.numbers.data() + place;
    if (!_decode)
        return;
    _decode(_table, _batch.rows, count, _ahead, _columns, reinterpret_cast<uint8_t *>(_decoded.data()),
            _columns.count * sizeof(float));
    _batch.rows = _decoded_rows.data();
}

size_t SegmentReducer::reduce_batch(size_t segment, uint64_t *ends, size_t count)
{
    // The segment that runs past the limit is cut there for now, and goes on in the next batch.
    const size_t   limit    = std::min(_window.end, _pick + _most_picks);
    const auto     whole    = static_cast<size_t>(std::upper_bound(ends, ends + count, limit) - ends);
    const size_t   begun    = std::min(whole + 1, count);
    const uint64_t last_end = std::exchange(ends[begun - 1], std::min<uint64_t>(ends[begun - 1], limit));
    const size_t   first    = std::exchange(_pick, ends[begun - 1]);
    const size_t   place    = _window.place_of(first);
    point_at_picks(place, _window.place_of(_pick) - place);
    for (size_t i = 0; _window.has_holes && i < begun; ++i)
        ends[i] = _window.place_of(ends[i]);
    _batch.ends   = ends;
    _batch.origin = _window.has_holes ? place : first;

    const Matrix<uint8_t> dst   = from(_dst, segment, _columns.first);
    const size_t          width = _columns.count;
    _batch.segments             = begun;
    _batch.divided              = _plan.function == ScatterFunction::Mean ? whole : 0;
    _batch.dst                  = _store ? reinterpret_cast<uint8_t *>(_new_values.data()) : dst.data;
    _batch.dst_row              = _store ? width * sizeof(float) : dst.row;
    _reduce(_batch);

    if (_store)
        _store(_new_values.data(), width, whole, dst);
    if (_store_winners)
        _store_winners(_new_winners.data(), width, whole, from(_winners, segment, _columns.first));
    _batch.earlier_picks =
        whole == 0 ? _batch.earlier_picks + (ends[0] - _batch.origin) : ends[begun - 1] - ends[whole - 1];
    ends[begun - 1] = last_end;
    if (_batch.earlier_picks != 0)
    {
        std::memcpy(_earlier_values.data(), _batch.dst + whole * _batch.dst_row, width * sizeof(float));
        if (_store_winners)
            std::copy_n(&_new_winners[whole * width], width, _earlier_winners.begin());
    }
    return whole;
}
}}} // namespace arm_compute::sheaf::cpu
