#pragma once

#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Copies `count` blocks from `table + offsets[i]` to `dst + i * dst_step`.
struct MoveBlocks
{
    /// Blocks above this size are copied in a loop.
    static constexpr size_t largest_unrolled = 128;

    enum class Mode : uint8_t
    {
        near,      ///< The blocks are in cache.
        far,       ///< They may not be, so they are asked for ahead.
        streaming, ///< Large blocks, whose output no cache could hold. Not every instruction set has this.
        holes      ///< An offset may be `hole`, which gives zeros.
    };

    struct Key
    {
        size_t size; ///< A power of two for blocks of just that size, or one more for all sizes up to the next.
        Mode   mode;

        bool operator==(const Key &other) const { return size == other.size && mode == other.mode; }
    };

    using Signature = void(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count,
                           size_t block);
};

/// The layout of rows that have adjacent indices and adjacent results. All distances are in bytes.
struct PickRows
{
    PlainAxis axis;
    size_t    stride; ///< Of the indexed axis.
    size_t    block;

    size_t table_step; ///< From one row to the next.
    size_t index_step;
    size_t dst_step;

    size_t index_ahead = 0; ///< Where to prefetch, from the element at hand.
    size_t dst_ahead   = 0;
    size_t table_ahead = 0;     ///< From the start of the row at hand.
    size_t table_pace  = 0;     ///< How much of the later rows' tables to prefetch for each element.
    bool   looks_ahead = false; ///< Whether a list asks for the blocks that later indices name.
};

/// Reads, checks and applies each index in one pass, for `rows` rows of `count`. Stops at or shortly before an
/// index that has no position, or for a lookup one that is negative, and returns how many blocks are done.
struct PickDirectly
{
    enum class Form : uint8_t
    {
        list,    ///< `dst[i] = table[indices[i]]`
        columns, ///< `dst[i] = table[indices[i]][i]`, on an axis of at most `largest_narrow_axis`
        few,     ///< A list with any stride and block, which the key gives as 0. It prefetches nothing.
        lookup   ///< A list of at most `most_lookup_entries` bytes, held in registers. Rows have `fewest_lookups` or
                 ///< more.
    };

    static constexpr size_t most_lookup_entries = 256;
    static constexpr size_t fewest_lookups      = 64;

    struct Key
    {
        Form   form;
        size_t index_size;
        size_t block;

        bool operator==(const Key &other) const
        {
            return form == other.form && index_size == other.index_size && block == other.block;
        }
    };

    using Signature = size_t(const PickRows &layout, uint8_t *dst, const uint8_t *table, const uint8_t *indices,
                             size_t count, size_t rows);
};

/// The same spec under another name, so that another file can list its kernels.
struct LookUpBytes : PickDirectly
{};

/// 16 bytes of a row, and which of them each byte of a result takes.
struct ShuffleSource
{
    static constexpr size_t  bytes   = 16;
    static constexpr uint8_t nothing = 0x80;

    uint8_t  picks[bytes];
    uint16_t offset;
};

/// Makes 16 bytes of each of `rows` results from a few sources in its row of the table.
struct ShuffleRows
{
    static constexpr size_t most_sources = 8;

    using Key       = size_t; ///< The number of sources, a power of two.
    using Signature = void(uint8_t *dst, size_t dst_step, const uint8_t *table, size_t table_step, size_t rows,
                           const ShuffleSource *sources);
};

using GatherSpecs = SpecList<MoveBlocks, PickDirectly, LookUpBytes, ShuffleRows>;
}}} // namespace arm_compute::sheaf::cpu
