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

/// The vector kernels take lines of at least this many indices.
constexpr size_t fewest_vector_indices = 8;

/// The fast kernels multiply in 32 bits, and so need a narrow axis: one whose limit and stride are at most this.
constexpr uint64_t largest_narrow_axis = (uint64_t{1} << 31U) - 1;

/// `offsets[i] = bias[i] + position * stride` for adjacent indices, a vector at a time. Returns false, with the offsets
/// unspecified, if any index is out of range: the policies are left to the next two.
struct ResolveInRange
{
    using Key       = IndexType;
    using Signature = bool(const uint8_t *indices, size_t count, const AxisRule &axis, const uint64_t *bias,
                           uint64_t *offsets);
};

/// The same with each index put through the rule of Ignore, where it may give a hole, or of Clamp.
/// Returns whether every index had a position.
struct ResolveLeniently : ResolveInRange
{};

/// The same for indices `step` bytes apart, under any policy, one at a time. An index without a position gives a hole,
/// and so does a bias that is one: the components of a tuple are added up by passing the offsets as the next bias.
/// Returns whether every index had a position.
struct ResolveAny
{
    using Key       = IndexType;
    using Signature = bool(const uint8_t *indices, size_t step, size_t count, const AxisRule &axis,
                           const uint64_t *bias, uint64_t *offsets);
};

/// `offsets[i] = bias[i] + the sum of position * stride` for tuples of adjacent components, `step` bytes apart.
/// Returns false, with the offsets unspecified, at a component that is negative or out of range.
struct ResolvePlainTuples
{
    struct Key
    {
        IndexType type;
        size_t    length;

        bool operator==(const Key &other) const { return type == other.type && length == other.length; }
    };

    using Signature = bool(const uint8_t *indices, size_t step, size_t count, const AxisRule *axes,
                           const uint64_t *bias, uint64_t *offsets);
};

/// Whether each of `rows` rows of adjacent indices, `step` bytes apart, repeats one value. A row has at least 16 bytes.
struct RowsRepeat
{
    using Key       = size_t; ///< The bytes of an index.
    using Signature = bool(const uint8_t *indices, size_t row_bytes, size_t step, size_t rows);
};

using IndexSpecs = SpecList<ResolveInRange, ResolveLeniently, ResolveAny, ResolvePlainTuples, RowsRepeat>;
}}} // namespace arm_compute::sheaf::cpu
