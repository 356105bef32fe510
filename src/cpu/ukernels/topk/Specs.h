#pragma once

#include "src/cpu/ukernels/MicroKernel.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Elements are compared in groups of this many, one for each bit of a word.
constexpr size_t group_length = 64;

/// Short rows are ranked this many at a time, one in each lane.
constexpr size_t tile_width = 16;

/// What a micro-kernel of TopK is compiled for.
struct ElementKind
{
    size_t size;
    bool   is_float;

    bool operator==(const ElementKind &other) const { return size == other.size && is_float == other.is_float; }
};

/// The rest of what turns an element into its key, as src/rules/Order.h defines it.
struct KeyRule
{
    uint64_t infinity;  ///< Of a floating-point type.
    uint64_t inversion; ///< For a signed integer, this includes the flip of the sign.
};

/// Copies the best element of each of `count` adjacent blocks, or one that ties with it, to `best`.
struct BestOfBlocks
{
    /// The bytes of a block are a multiple of this.
    static constexpr size_t granule = 256;

    using Key       = ElementKind;
    using Signature = void(uint8_t *best, const uint8_t *blocks, size_t block_bytes, size_t count, const KeyRule &rule);
};

/// Writes the position of the best element of each of `rows` dense rows, `step` bytes apart and at least group_length
/// long.
struct FindBest
{
    using Key       = ElementKind;
    using Signature = void(size_t *positions, const uint8_t *row, size_t step, size_t rows, size_t length,
                           const KeyRule &rule);
};

/// Elements of a row, in the order of their positions.
struct Candidates
{
    uint8_t *keys;
    size_t  *positions;
};

/// Lists candidates among which are the k best of a dense row, and returns how many: from k to most(k).
struct Shortlist
{
    static constexpr size_t most(size_t k) { return 2 * k + 16; }

    /// How many strided groups the row is folded into. Three for each winner leave about 1.2 k candidates.
    static constexpr size_t strided_groups(size_t k)
    {
        return (3 * k + group_length - 1) / group_length * group_length;
    }

    /// How many keys and positions the list must have room for.
    static constexpr size_t key_room(size_t length, size_t k)
    {
        return (length < strided_groups(k) ? length : strided_groups(k)) + 3 * group_length;
    }
    static constexpr size_t position_room(size_t length, size_t k)
    {
        return (length < most(k) ? length : most(k)) + 2 * group_length;
    }

    using Key       = ElementKind;
    using Signature = size_t(const Candidates &list, const uint8_t *row, size_t length, size_t k, const KeyRule &rule);
};

/// A dense row of at least group_length elements, cut into blocks. Less than a block may be left at its end.
struct BlockedRow
{
    const uint8_t *first;
    size_t         length;
    size_t         block_length; ///< A power of two, and at least group_length.
};

/// Given a shortlist of `count` blocks, lists candidates from those and from the row's ragged end. Returns how many,
/// or 0 if there would be more than `most`.
struct FilterBlocks
{
    using Key       = ElementKind;
    using Signature = size_t(const Candidates &list, size_t most, const BlockedRow &row, const Candidates &blocks,
                             size_t count, const KeyRule &rule);
};

/// Writes the positions of the k best of `count` candidates to `sorted`, best first and stably. That has the room of
/// `list`, and the rest of both is overwritten.
struct SortCandidates
{
    using Key       = size_t; ///< The size of a key.
    using Signature = void(const Candidates &sorted, const Candidates &list, size_t count, size_t k);
};

/// Turns `rows` dense rows of `columns` elements into `columns` dense rows of `rows` elements.
struct Transpose
{
    using Key       = size_t; ///< The size of an element.
    using Signature = void(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t rows,
                           size_t columns);
};

/// Ranks a tile of `length` lines, `step` bytes apart, each with one element from each of tile_width rows. The j-th
/// best position of row r goes to positions[j * tile_width + r]. Returns a bit for each row that it failed to rank.
struct RankTile
{
    static constexpr size_t longest   = 256;
    static constexpr size_t largest_k = 16;

    using Key       = ElementKind;
    using Signature = uint32_t(size_t *positions, const uint8_t *tile, size_t step, size_t length, size_t k,
                               const KeyRule &rule);
};

/// RankTile for F32, but faster and quicker to give up: on ties, infinities and NaN.
struct RankFloatTile
{
    struct Key
    {
        size_t places;         ///< A power of two from 2 to RankTile::largest_k. At least k, and at most the length.
        bool   rows_are_dense; ///< If so, `step` leads from one row to the next. Otherwise it is as in RankTile.

        bool operator==(const Key &other) const
        {
            return places == other.places && rows_are_dense == other.rows_are_dense;
        }
    };

    static constexpr size_t shortest = 4;

    using Signature = RankTile::Signature;
};

/// A count, and the bytes that one step moves in each operand of TopK.
struct RowLoop
{
    size_t count;
    size_t src;
    size_t values;
    size_t indices;
};

/// Where a row starts in each operand. `values` is null if they are left out.
struct Row
{
    const uint8_t *src;
    uint8_t       *values;
    uint8_t       *indices;
};

/// Writes the `along.count` values and indices of each of `rows` rows. The j-th winner of row r is at
/// positions[j * step + r], where `step` is tile_width, or 1 for a single row.
struct WriteResults
{
    struct Key
    {
        size_t size;
        size_t index_size;

        bool operator==(const Key &other) const { return size == other.size && index_size == other.index_size; }
    };

    using Signature = void(const Row &first, const RowLoop &along, const RowLoop &across, size_t rows,
                           const size_t *positions, size_t step);
};

using TopKSpecs = SpecList<BestOfBlocks, FindBest, Shortlist, FilterBlocks, SortCandidates, Transpose, RankTile,
                           RankFloatTile, WriteResults>;
}}} // namespace arm_compute::sheaf::cpu
