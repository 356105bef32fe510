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
/// Update moves bytes, and is listed for u8 alone. Mean adds to a table of wide sums, and is listed only for the types
/// that are narrower than their sums.
struct CombineBlocks
{
    using Key       = Operation;
    using Signature = void(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                           size_t count, size_t block);
};

/// Combines adjacent updates into a row of adjacent elements, straight from adjacent indices. Stops before the first
/// index that, taken as unsigned, is not below `limit`, and returns how many it has applied.
struct CombineDirect
{
    struct Key
    {
        Operation operation;
        size_t    index_size; ///< 4 or 8.

        bool operator==(const Key &other) const
        {
            return operation == other.operation && index_size == other.index_size;
        }
    };

    using Signature = size_t(uint8_t *row, uint64_t limit, const uint8_t *indices, const uint8_t *updates,
                             size_t count);
};

/// Fills the block at each `table + offsets[i]` with one element, which `pattern` repeats.
struct FillBlocks
{
    using Key       = std::nullptr_t;
    using Signature = void(uint8_t *table, const uint64_t *offsets, size_t count, size_t block, uint64_t pattern);
};

/// Moves the offsets from `low` up to `high` to the front, in order, and writes their sources to `kept_sources`.
/// Returns their number.
struct KeepRange
{
    using Key       = std::nullptr_t;
    using Signature = size_t(uint64_t *offsets, const uint64_t *sources, size_t count, uint64_t low, uint64_t high,
                             uint64_t *kept_sources);
};

/// A block of the table that Mean has met, or none while it has no updates.
struct MeanBucket
{
    uint64_t offset;
    uint64_t updates;
};

/// The blocks that Mean has met in a lane. Each bucket has a run of wide sums.
struct Tally
{
    MeanBucket *buckets;
    uint8_t    *sums;
    uint64_t   *used; ///< The numbers of the buckets in use.
    size_t      used_count;
};

/// Divides the `elements` sums of each bucket in use by its updates plus `own_terms`, stores them in its block of the
/// table, and empties the bucket.
struct FinishMean
{
    using Key       = Element;
    using Signature = void(uint8_t *table, const Tally &tally, size_t elements, uint64_t own_terms);
};

/// `leaves_cache` says that the bytes will be out of every cache before they are read again.
struct CopyBytes
{
    using Key       = std::nullptr_t;
    using Signature = void(uint8_t *to, const uint8_t *from, size_t size, bool leaves_cache);
};

using ScatterSpecs = SpecList<CombineBlocks, CombineDirect, FillBlocks, KeepRange, FinishMean, CopyBytes>;
}}} // namespace arm_compute::sheaf::cpu
