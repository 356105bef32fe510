/// \file
/// Micro-kernels of GatherDequantize and GatherReduce.
#pragma once

#include "src/cpu/ukernels/MicroKernel.h"
#include "src/rules/Formats.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A rank-2 tensor. Element (r, c) is at `data + r * row + c * step`.
template <typename Byte>
struct Matrix
{
    Byte  *data;
    size_t row;
    size_t step;
};

struct TableRows
{
    Matrix<const uint8_t> codes;
    Matrix<const uint8_t> scales;
    Matrix<const uint8_t> zero_points; ///< Without data, `zero_point` serves all.
    int                   format;
    size_t                width;
    size_t                block_size;
    int                   zero_point;
    bool                  has_half_scales;
};

struct Columns
{
    size_t first;
    size_t count;
};

/// The values that a vector decoder takes at once.
constexpr size_t decoded_together = 16;

/// A kernel prefetches at most this many picks ahead. A list of rows is followed by as many more, which may be
/// anything.
constexpr size_t farthest_ahead = 32;

/// Decodes some columns of `count` rows, into rows of F32 or F16 that are `dst_row` bytes apart. The columns start at
/// a block and at a multiple of decoded_together, and end at such a place or with the row.
///
/// The key any_format takes all tables. The others need adjacent codes, at least decoded_together columns, and a
/// block_size that is a multiple of that, or the width.
struct DecodeRows
{
    static constexpr int any_format = -1;

    struct Key
    {
        int  format;
        bool to_half;

        bool operator==(const Key &other) const { return format == other.format && to_half == other.to_half; }
    };

    using Signature = void(const TableRows &table, const uint64_t *rows, size_t count, size_t ahead, Columns columns,
                           uint8_t *dst, size_t dst_row);
};

/// The most picks and segments in a batch, the most columns, and the most that one pass takes.
constexpr size_t batch_capacity = 480;
constexpr size_t tile_values    = 1024;
constexpr size_t widest_pass    = 128;

/// The registers of each pass in turn, for a segment that has had only some of its picks.
struct alignas(cache_line) Unfinished
{
    float   values[tile_values + widest_pass];
    int32_t winners[tile_values + widest_pass];
};

/// The picks of some whole segments, or a part of those of one.
struct Batch
{
    const uint8_t *table;   ///< The first column wanted, in row 0.
    size_t         trailer; ///< The bytes from that column to a rowwise format's scale.
    size_t         width;

    // One of each for every pick.
    const uint64_t *rows;    ///< In bytes from row 0.
    const uint8_t  *weights; ///< F32, or null.
    const int32_t  *numbers; ///< What a winner is called.
    size_t          ahead;
    size_t          longest_run; ///< The most picks that go through every pass before later ones start.

    /// Segment s has the picks from the end of the one before it up to ends[s]. One more follows, which may be
    /// anything.
    const uint64_t *ends;
    size_t          origin; ///< Subtracted from each end, it gives a place in `rows`.
    size_t          segments;
    bool            divides; ///< Each sum by its number of picks.

    // For a part of a segment, which is alone in its batch.
    Unfinished *unfinished;
    size_t      earlier_picks;
    bool        goes_on;

    uint8_t *dst;
    size_t   dst_row;
    bool     to_half; ///< Only for a table of F16. Otherwise dst is F32.
    int32_t *winners; ///< Dense.
};

/// A pass over a segment takes two chunks of columns, which overlap where the width is ragged. They are equal, or else
/// multiples of 8. The width is at least the first.
static constexpr size_t first_chunk(size_t pass)
{
    return pass <= 16 ? pass / 2 : (pass + 8) / 16 * 8;
}

/// How a kernel goes through a batch.
enum class Walk : uint8_t
{
    narrow,    ///< One pass over each segment.
    wide,      ///< As many passes as the width needs.
    unbranched ///< One pass over all picks, which must be those of whole segments. It does not divide.
};

/// Reduces each segment in registers. The caller chooses among the passes that an instruction set has.
struct ReduceSegments
{
    struct Key
    {
        uint8_t format;
        uint8_t function; ///< FUNCTION_ADD, FUNCTION_MAX or FUNCTION_MIN.
        bool    has_winners;
        Walk    walk;
        uint8_t pass; ///< In columns.
    };

    using Signature = void(const Batch &batch);
};

/// Picks in the order in which they came, from a table of F32 into results of F32.
struct LoosePicks
{
    const uint8_t *table;
    uint8_t       *dst;
    size_t         dst_row;
    size_t         width;

    // One of each for every pick.
    const uint64_t *rows;    ///< In bytes from row 0 of the table.
    const uint64_t *ids;     ///< Followed by more, as the rows are.
    const uint8_t  *weights; ///< F32, or null.
    size_t          count;
    size_t          ahead;
};

/// Combines each pick with its row of dst.
struct CombineRows
{
    struct Key
    {
        uint8_t function; ///< FUNCTION_ADD, FUNCTION_MAX or FUNCTION_MIN.
        uint8_t chunk;    ///< A power of two, up to 32. The width is from one chunk to two.

        bool operator==(const Key &other) const { return function == other.function && chunk == other.chunk; }
    };

    using Signature = void(const LoosePicks &picks);
};

/// Turns a row of F32 sums into means. The key is the chunk, as for CombineRows.
struct DivideRow
{
    using Key       = uint8_t;
    using Signature = void(uint8_t *row, size_t width, float count);
};

/// Writes dense rows of F32 as floats of some size, or dense rows of S32 as S64.
struct StoreRows
{
    enum class Key : uint8_t
    {
        f32,
        f16,
        bf16,
        s64
    };

    using Signature = void(const void *from, size_t width, size_t rows, const Matrix<uint8_t> &to);
};

using FusedSpecs = SpecList<DecodeRows, ReduceSegments, CombineRows, DivideRow, StoreRows>;
}}} // namespace arm_compute::sheaf::cpu
