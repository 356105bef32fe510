#pragma once

#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The integers are numbered as in IndexType.
enum class Element : uint8_t
{
    u8,
    s8,
    u16,
    s16,
    u32,
    s32,
    u64,
    s64,
    f16,
    bf16,
    f32,
    f64
};

/// A function on an element type. Where the sign makes no difference, only the unsigned type is listed.
struct Operation
{
    int     function; ///< As in src/rules/Reduce.h.
    Element element;

    bool operator==(const Operation &other) const { return function == other.function && element == other.element; }
};

/// Combines `block` bytes at `stream + sources[i]` into `table + offsets[i]`, for each i in order.
/// Update moves bytes, and is listed for u8 alone.
struct CombineBlocks
{
    using Key       = Operation;
    using Signature = void(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                           size_t count, size_t block);
};

/// Combines adjacent updates into rows of adjacent elements, straight from adjacent indices. Stops before the first
/// index that has no position, and returns how many it has applied. It leaves floats whose indices come in runs to
/// CombineBlocks.
struct CombineDirect
{
    struct Rows
    {
        PlainAxis axis;
        size_t    table_step; ///< In bytes, from one row to the next.
        size_t    index_step;
        size_t    stream_step;
    };

    struct Key
    {
        Operation operation;
        size_t    index_size; ///< 4 or 8.

        bool operator==(const Key &other) const
        {
            return operation == other.operation && index_size == other.index_size;
        }
    };

    using Signature = size_t(const Rows &layout, uint8_t *row, const uint8_t *indices, const uint8_t *updates,
                             size_t count, size_t rows);
};

/// Fills the block at each `table + offsets[i]` with one element, which `pattern` repeats.
struct FillBlocks
{
    using Key       = std::nullptr_t;
    using Signature = void(uint8_t *table, const uint64_t *offsets, size_t count, size_t block, uint64_t pattern);
};

/// Copies the offsets from `low` up to `high`, and their sources, in order. Returns their number.
struct KeepRange
{
    using Key       = std::nullptr_t;
    using Signature = size_t(uint64_t *kept_offsets, uint64_t *kept_sources, const uint64_t *offsets,
                             const uint64_t *sources, size_t count, uint64_t low, uint64_t high);
};

/// A slot has the wide sums of one cell, and the number of its updates. Sums are F32 for the 16-bit floats, and 64 bits
/// for integers.
struct Slots
{
    /// With this many updates or more, there must be carries.
    static constexpr size_t many_updates = INT32_MAX;

    uint8_t  *sums;
    uint32_t *counts;
    uint32_t *carries;  ///< The upper words of the counts, or null.
    size_t    elements; ///< In a cell.
    bool      includes_self;
    bool      subtracts; ///< Only for the 16-bit floats.
    bool      divides;   ///< By the number of terms, which gives a Mean.
};

/// Starts `count` slots, from `first` on, with the values of cells that are `stride` bytes apart.
struct OpenSlots
{
    using Key       = Element;
    using Signature = void(const Slots &slots, size_t first, size_t count, const uint8_t *cells, size_t stride);
};

/// Adds the block at `stream + sources[i]` to slot `numbers[i] - first_number`, for each i in order.
struct AddToSlots
{
    using Key       = Element;
    using Signature = void(const Slots &slots, const uint64_t *numbers, uint64_t first_number, const uint8_t *stream,
                           const uint64_t *sources, size_t count);
};

/// Rounds slots into their cells. A cell that has had no update keeps its bits.
struct CloseSlots
{
    using Key       = Element;
    using Signature = void(const Slots &slots, size_t first, size_t count, uint8_t *cells, size_t stride);
};

/// `leaves_cache` says that the bytes will be out of every cache before they are read again.
struct CopyBytes
{
    using Key       = std::nullptr_t;
    using Signature = void(uint8_t *to, const uint8_t *from, size_t size, bool leaves_cache);
};

using ScatterSpecs =
    SpecList<CombineBlocks, CombineDirect, FillBlocks, KeepRange, OpenSlots, AddToSlots, CloseSlots, CopyBytes>;
}}} // namespace arm_compute::sheaf::cpu
