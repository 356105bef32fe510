#include "src/cpu/gather/ShuffleGather.h"

#include "src/cpu/Odometer.h"

#include <numeric>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t piece_bytes = ShuffleSource::bytes;

/// Compiling a piece costs about as much as picking its elements one by one in this many rows.
constexpr size_t fewest_bundles = 32;

/// Each piece sweeps a tile, so its rows and results must stay in L1.
constexpr size_t tile_bytes = size_t{16} << 10U;

/// A sweep of fewer rows does not earn its call.
constexpr size_t fewest_tile_bundles = 8;

constexpr Offsets no_bias{};
} // namespace

bool ShuffleGather::configure(const plan::IndexPlan &plan, const plan::LoopNest &nest)
{
    plan::Loops      outer    = nest.loops;
    const bool       has_line = !outer.empty() && outer[0].index != 0;
    const plan::Loop line     = has_line ? outer.take(0) : plan::Loop{1, 0, 0, nest.block};
    const bool       is_shared =
        std::all_of(outer.begin(), outer.end(), [](const plan::Loop &loop) { return loop.index == 0; });
    if (outer.empty() || !is_shared || nest.axes.size() != 1 || nest.axes[0].stride != nest.block ||
        nest.axes[0].limit == 0 || nest.block >= piece_bytes || line.table != 0 || line.stream != nest.block ||
        line.count > chunk_capacity)
    {
        return false;
    }
    _row   = outer.take(0);
    _block = nest.block;
    _picks = line.count;

    const size_t result_bytes = _picks * _block;
    const size_t table_bytes  = nest.axes[0].limit * _block;
    _bundle_rows              = 1;
    if (std::min(result_bytes, table_bytes) < piece_bytes)
    {
        if (_row.stream != result_bytes || _row.table != table_bytes)
        {
            return false;
        }
        _bundle_rows = piece_bytes / std::gcd(piece_bytes, std::gcd(result_bytes, table_bytes));
    }
    _bundle_reach             = _bundle_rows * table_bytes;
    const size_t bundle_bytes = _bundle_rows * result_bytes;
    const size_t tile_bundles = tile_bytes / (_bundle_reach + bundle_bytes);
    for (size_t power = 0; power < _kernels.size(); ++power)
    {
        _kernels[power] = find_kernel<ShuffleRows>(size_t{1} << power);
    }
    if (!_kernels[0] || tile_bundles < fewest_tile_bundles || _row.count < fewest_bundles * _bundle_rows)
    {
        return false;
    }

    _resolver.configure(plan, nest, line.index);
    _pieces.resize((bundle_bytes + piece_bytes - 1) / piece_bytes);
    _sources.resize(_pieces.size() * ShuffleRows::most_sources);

    // The last tile takes the remainder, so that it has a whole bundle to overlap.
    _tile_rows = tile_bundles * _bundle_rows;
    _tiles     = {};
    _tiles.push_back(
        {std::max<size_t>(_row.count / _tile_rows, 1), _tile_rows * _row.table, 0, _tile_rows * _row.stream});
    for (const plan::Loop &loop : outer)
    {
        _tiles.push_back(loop);
    }
    set_range(plan::iterations(_tiles), std::min(_tile_rows, _row.count) * (table_bytes + result_bytes));
    return true;
}

bool ShuffleGather::gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream)
{
    return compile(indices) && GatherPass::gather(table, indices, stream);
}

bool ShuffleGather::compile(const uint8_t *indices)
{
    Offsets offsets;
    if (_resolver.resolve(indices, _picks, no_bias, offsets) != Resolved::All)
    {
        return false;
    }
    const size_t   last_piece = _bundle_rows * _picks * _block - piece_bytes;
    ShuffleSource *sources    = _sources.data();
    for (size_t number = 0; number < _pieces.size(); ++number)
    {
        const size_t offset = std::min(number * piece_bytes, last_piece);
        size_t       byte   = offset % _block;
        size_t       pick   = offset / _block % _picks;
        size_t       row    = offset / _block / _picks * _row.table;

        std::array<size_t, piece_bytes> wanted{};
        for (size_t &place : wanted)
        {
            place = row + offsets[pick] + byte;
            byte  = byte + 1 == _block ? 0 : byte + 1;
            pick += byte == 0 ? 1 : 0;
            row += pick == _picks ? _row.table : 0;
            pick = pick == _picks ? 0 : pick;
        }
        const size_t count = cover(wanted, sources);
        if (count == 0)
        {
            return false;
        }
        _pieces[number] = {offset, &_kernels[__builtin_ctzll(count)], sources};
        sources += count;
    }
    // A source costs about as much as one block picked directly.
    return static_cast<size_t>(sources - _sources.data()) <= _bundle_rows * _picks;
}

/// Covers the wanted bytes of the table with sources, each starting at the lowest byte still missing, and pads their
/// number to a power of two. Returns that number, or 0 if it would be too high.
size_t ShuffleGather::cover(const std::array<size_t, piece_bytes> &wanted, ShuffleSource *sources) const
{
    constexpr size_t none    = ~size_t{0};
    size_t           missing = *std::min_element(wanted.begin(), wanted.end());
    size_t           count   = 0;
    for (; missing != none || (count & (count - 1)) != 0; ++count)
    {
        if (count == ShuffleRows::most_sources)
        {
            return 0;
        }
        // Sources may overlap at the end of a row. A byte that two of them give is the same byte, and they are or-ed.
        const size_t start    = std::min(missing, _bundle_reach - piece_bytes);
        sources[count].offset = start;
        missing               = none;
        for (size_t byte = 0; byte < piece_bytes; ++byte)
        {
            const size_t place         = wanted[byte] - start;
            sources[count].picks[byte] = place < piece_bytes ? static_cast<uint8_t>(place) : ShuffleSource::nothing;
            missing                    = std::min(missing, wanted[byte] >= start + piece_bytes ? wanted[byte] : none);
        }
    }
    return count;
}

void ShuffleGather::shuffle(uint8_t *stream, const uint8_t *table, size_t bundles) const
{
    for (const Piece &piece : _pieces)
    {
        (*piece.shuffle)(stream + piece.offset, _bundle_rows * _row.stream, table, _bundle_rows * _row.table, bundles,
                         piece.sources);
    }
}

void ShuffleGather::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    for (Odometer at(_tiles, begin); begin < end; ++begin, at.next())
    {
        const size_t rows = at.counter(0) + 1 == _tiles[0].count ? _row.count - at.counter(0) * _tile_rows : _tile_rows;
        shuffle(_stream + at.stream, _table + at.table, rows / _bundle_rows);
        if (rows % _bundle_rows != 0)
        {
            const size_t last = rows - _bundle_rows;
            shuffle(_stream + at.stream + last * _row.stream, _table + at.table + last * _row.table, 1);
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
