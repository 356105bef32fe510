/// \file
/// Micro-kernels that read indices, for gather and scatter alike.
#pragma once

#include "src/cpu/ukernels/MicroKernel.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
enum class IndexType : uint8_t
{
    u8,
    s8,
    u16,
    s16,
    u32,
    s32,
    u64,
    s64
};

/// Calls `ENTRY(short name, C++ type)` for each index type.
#define SHEAF_EACH_INDEX_TYPE(ENTRY)                                                                                   \
    ENTRY(u8, uint8_t), ENTRY(s8, int8_t), ENTRY(u16, uint16_t), ENTRY(s16, int16_t), ENTRY(u32, uint32_t),            \
        ENTRY(s32, int32_t), ENTRY(u64, uint64_t), ENTRY(s64, int64_t)

/// The offset of an index that the Ignore policy drops.
constexpr uint64_t hole = ~uint64_t{0};

/// How one component of an index becomes a byte offset.
struct AxisRule
{
    uint64_t limit;
    uint64_t stride;
    int      policy;
    bool     negatives_count_from_end; ///< Never for an unsigned type.
};

/// An axis for kernels that read indices as unsigned, and apply no policy.
struct PlainAxis
{
    uint64_t limit;    ///< An index below this is its own position.
    uint64_t from_end; ///< What is added to a negative index: the axis' extent, or 0 if that may not be done.
};

/// The vector kernels take runs of at least this many indices.
constexpr size_t fewest_vector_indices = 8;

/// The fast kernels multiply in 32 bits, and so need a narrow axis: one whose limit and stride are at most this.
constexpr uint64_t largest_narrow_axis = (uint64_t{1} << 31U) - 1;

/// `offsets[i] = bases[i] + position * stride` for adjacent indices, a vector at a time. Returns false, with the
/// offsets unspecified, if any index is out of range: the policies are left to the next two.
struct ResolveInRange
{
    using Key       = IndexType;
    using Signature = bool(const uint8_t *indices, size_t count, const AxisRule &axis, const uint64_t *bases,
                           uint64_t *offsets);
};

/// The same with each index put through the rule of Ignore, Clamp or Wrap. Under Ignore, false means that there are
/// holes. Under Wrap it means that an index does not fit 31 bits, and that the offsets are unspecified.
struct ResolveLeniently : ResolveInRange
{};

/// The same for indices `step` bytes apart, under any policy, one at a time. An index without a position gives a hole,
/// and so does a base that is one: the components of a tuple are added up by passing the offsets as the next bases.
/// Returns whether every index had a position.
struct ResolveAny
{
    using Key       = IndexType;
    using Signature = bool(const uint8_t *indices, size_t step, size_t count, const AxisRule &axis,
                           const uint64_t *bases, uint64_t *offsets);
};

/// `offsets[i] = bases[i] + the sum of position * stride` for tuples of adjacent components, `step` bytes apart.
/// Returns false, with the offsets unspecified, if a component is out of range.
struct ResolveTuples
{
    struct Key
    {
        IndexType type;
        size_t    length;

        bool operator==(const Key &other) const { return type == other.type && length == other.length; }
    };

    using Signature = bool(const uint8_t *indices, size_t step, size_t count, const AxisRule *axes,
                           const uint64_t *bases, uint64_t *offsets);
};

/// The indices from `lowest` to `lowest + span`, counting modulo the range of their type.
struct IndexBounds
{
    uint64_t lowest;
    uint64_t span;
};

/// Whether each component of `count` tuples, `step` bytes apart, is within its bounds. A tuple has `length` adjacent
/// ones.
struct AllWithin
{
    using Key       = size_t; ///< The bytes of an index.
    using Signature = bool(const uint8_t *indices, size_t step, size_t count, const IndexBounds *bounds, size_t length);
};

/// Whether each of `rows` rows of adjacent indices, `step` bytes apart, repeats one value. A row has at least 16 bytes.
struct RowsRepeat
{
    using Key       = size_t; ///< The bytes of an index.
    using Signature = bool(const uint8_t *indices, size_t row_bytes, size_t step, size_t rows);
};

using IndexSpecs = SpecList<ResolveInRange, ResolveLeniently, ResolveAny, ResolveTuples, AllWithin, RowsRepeat>;
}}} // namespace arm_compute::sheaf::cpu
