#include "src/cpu/gather/ShuffleGather.h"

#include "src/cpu/index/Resolver.h"

#include <numeric>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t piece_bytes = ShuffleSource::bytes;

/// Compiling a piece costs about as much as picking its elements one by one in this many rows.
constexpr size_t fewest_bundles = 32;

/// Each piece sweeps a tile that stays in L1, and a sweep of fewer bundles or blocks does not earn its call.
constexpr size_t fewest_tile_bundles = 8;
constexpr size_t fewest_swept_blocks = 48;

/// This bounds a program, which is on the stack.
constexpr size_t largest_bundle = 2048;
} // namespace

struct ShuffleGather::Program
{
    struct Piece
    {
        uint16_t offset;
        uint16_t log_sources;
    };

    std::array<Kernel<ShuffleRows>, 4>                     kernels; ///< For 1, 2, 4 and 8 sources.
    plan::FixedVector<Piece, largest_bundle / piece_bytes> pieces;
    std::array<ShuffleSource, largest_bundle / 4>          sources; ///< Of each piece in turn.
};

ShuffleGather::ShuffleGather(const plan::LoopNest &nest, const CpuTraits &traits)
{
    if (nest.block >= piece_bytes || nest.axes.size() != 1 || nest.axes[0].stride != nest.block ||
        nest.axes[0].limit == 0)
        return;
    const bool        has_picks = !nest.loops.empty() && nest.loops[0].index != 0;
    const plan::Loop *rows      = nest.loops.begin() + (has_picks ? 1 : 0);
    _picks                      = has_picks ? nest.loops[0] : plan::Loop{1, 0, 0, nest.block};
    if (rows == nest.loops.end() || _picks.table != 0 || _picks.stream != nest.block || _picks.count > chunk_capacity ||
        std::any_of(rows, nest.loops.end(), [](const plan::Loop &loop) { return loop.index != 0; }))
        return;
    _row = *rows;

    const size_t result_bytes = _picks.count * nest.block;
    const size_t table_bytes  = nest.axes[0].limit * nest.block;
    if (std::min(result_bytes, table_bytes) < piece_bytes)
    {
        if (_row.stream != result_bytes || _row.table != table_bytes)
            return;
        _bundle_rows = piece_bytes / std::gcd(piece_bytes, std::gcd(result_bytes, table_bytes));
    }
    _bundle_reach             = _bundle_rows * table_bytes;
    const size_t bundle_bytes = _bundle_reach + _bundle_rows * result_bytes;
    const size_t tile_bundles = traits.stays_in_l1() / bundle_bytes;
    if (bundle_bytes <= largest_bundle &&
        tile_bundles >= std::max(fewest_tile_bundles, fewest_swept_blocks * nest.block / piece_bytes) &&
        _row.count >= fewest_bundles * _bundle_rows && find_kernel<ShuffleRows>(traits.isa, 1))
        _tile_rows = tile_bundles * _bundle_rows;
}

bool ShuffleGather::try_gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const
{
    Program program;
    if (!compile(program, nest, first.indices, run.traits.isa))
        return false;

    // The last tile takes the remainder, so that it has a whole bundle to overlap.
    plan::Loops tiles = nest.loops;
    if (_picks.index != 0)
        tiles.take(0);
    tiles[0]                = _row.times(_tile_rows);
    tiles[0].count          = std::max<size_t>(_row.count / _tile_rows, 1);
    const auto shuffle_tile = [&](const auto &tile, uint8_t * /*scratch*/)
    {
        const size_t rows =
            tile.counter(0) + 1 == tiles[0].count ? _row.count - tile.counter(0) * _tile_rows : _tile_rows;
        shuffle(program, first + tile, rows / _bundle_rows);
        if (rows % _bundle_rows != 0)
            shuffle(program, first + tile + _row.times(rows - _bundle_rows), 1);
        return true;
    };
    run.note(Strategy::shuffle);
    const size_t row_bytes = (nest.axes[0].limit + _picks.count) * nest.block;
    return share_steps(run, tiles, std::min(_tile_rows, _row.count) * row_bytes, 0, shuffle_tile);
}

bool ShuffleGather::compile(Program &program, const plan::LoopNest &nest, const uint8_t *indices, Isa isa) const
{
    plan::Loops picks;
    picks.push_back(_picks);
    const IndexRun picks_run(picks, 0);
    const Resolver resolver(nest, _picks.index, isa);
    ChunkReader    reader(picks_run, resolver);
    if (reader.read(indices, _picks.count) != Resolved::All)
        return false;

    // A source costs about as much as one block picked directly.
    const size_t blocks       = _bundle_rows * _picks.count;
    const size_t most_sources = std::min(blocks, program.sources.size() - ShuffleRows::most_sources);
    size_t       used         = 0;
    for (size_t next = 0; next < blocks * nest.block; next += piece_bytes)
    {
        const size_t offset = std::min(next, blocks * nest.block - piece_bytes);
        size_t       byte   = offset % nest.block;
        size_t       pick   = offset / nest.block % _picks.count;
        size_t       row    = offset / nest.block / _picks.count * _row.table;

        std::array<size_t, piece_bytes> wanted{};
        for (size_t &place : wanted)
        {
            place = row + reader.offsets()[pick] + byte;
            byte  = byte + 1 == nest.block ? 0 : byte + 1;
            pick += byte == 0 ? 1 : 0;
            row += pick == _picks.count ? _row.table : 0;
            pick = pick == _picks.count ? 0 : pick;
        }
        const size_t count = cover(wanted, &program.sources[used]);
        used += count;
        if (count == 0 || used > most_sources)
            return false;
        program.pieces.push_back({static_cast<uint16_t>(offset), static_cast<uint16_t>(__builtin_ctzll(count))});
    }
    for (size_t power = 0; power < program.kernels.size(); ++power)
        program.kernels[power] = find_kernel<ShuffleRows>(isa, size_t{1} << power);
    return true;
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
            return 0;
        // Sources may overlap at the end of a row. A byte that two of them give is the same byte, and they are or-ed.
        const size_t start    = std::min(missing, _bundle_reach - piece_bytes);
        sources[count].offset = static_cast<uint16_t>(start);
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

void ShuffleGather::shuffle(const Program &program, const GatherPointers &at, size_t bundles) const
{
    const plan::Loop     bundle  = _row.times(_bundle_rows);
    const ShuffleSource *sources = program.sources.data();
    for (const Program::Piece &piece : program.pieces)
    {
        program.kernels[piece.log_sources](at.stream + piece.offset, bundle.stream, at.table, bundle.table, bundles,
                                           sources);
        sources += size_t{1} << piece.log_sources;
    }
}
}}} // namespace arm_compute::sheaf::cpu
