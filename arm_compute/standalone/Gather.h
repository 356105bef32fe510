/// \file
/// Sheaf's Gather for dense tensors, in one file that a compiler can include or paste into the C++17 that it emits.
/// It needs no library, heap, threads or exceptions, and gives NEGather's results. Shapes and axes are row-major here,
/// as in ONNX. MIT licence.

#if __cplusplus < 201703L && !defined(_MSVC_LANG)
#error "Sheaf needs C++17 or later: compile with -std=c++17"
#elif !defined(ARM_COMPUTE_STANDALONE_GATHER_H) // #pragma once would not survive being pasted.
#define ARM_COMPUTE_STANDALONE_GATHER_H

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace standalone {
enum class GatherStatus
{
    Ok,
    BadShape,
    BadAxis,
    BadBatchDims,
    BatchMismatch,
    WrongOutputShape,
    SizeOverflow,
    NullPointer,
    Overlap,
    IndexOutOfRange,
};

/// The status as a sentence for people.
constexpr const char *describe(GatherStatus status) noexcept
{
    switch (status)
    {
    case GatherStatus::Ok: return "success";
    case GatherStatus::BadShape: return "a shape has a negative extent or more than 8 dimensions";
    case GatherStatus::BadAxis: return "the axis is not a dimension of src";
    case GatherStatus::BadBatchDims: return "the batch reaches past the axis or past the rank of the indices";
    case GatherStatus::BatchMismatch: return "src and indices differ in a batch dimension";
    case GatherStatus::WrongOutputShape: return "dst does not have the shape of the result";
    case GatherStatus::SizeOverflow: return "a tensor has more bytes than can be addressed";
    case GatherStatus::NullPointer: return "a tensor that is not empty has no memory";
    case GatherStatus::Overlap: return "dst overlaps src or the indices";
    case GatherStatus::IndexOutOfRange: return "an index is out of range";
    }
    return "not a GatherStatus";
}

/// What becomes of an index that is out of range. On an empty axis, Clamp and Wrap act as Error.
enum class OutOfRange
{
    Error,  ///< The call returns GatherStatus::IndexOutOfRange.
    Ignore, ///< The slice is zero bytes.
    Clamp,  ///< The nearest end of the axis is used.
    Wrap    ///< The index is taken modulo the length of the axis.
};

struct GatherOptions
{
    int        axis         = 0; ///< 0 is the outermost dimension of src, and -1 the innermost.
    int        batch_dims   = 0; ///< Outer dimensions that src and indices share. If negative, plus the indices' rank.
    OutOfRange out_of_range = OutOfRange::Error;
    bool       negative_indices = true; ///< Whether a negative index counts from the end, once.
};

/// Extents, outermost first: `{2, 3}`, `Shape(pointer, rank)`, or `{}` for a scalar.
struct Shape
{
    static constexpr std::size_t max_rank = 8;

    constexpr Shape() noexcept = default;
    constexpr Shape(std::initializer_list<std::int64_t> list) noexcept { append(list.begin(), list.size()); }
    constexpr Shape(const std::int64_t *first, std::size_t count) noexcept { append(first, count); }

    /// Extents past max_rank are counted but not kept, so that such a shape is refused.
    constexpr void append(const std::int64_t *first, std::size_t count) noexcept
    {
        for (std::size_t i = 0; i < count && rank + i < max_rank; ++i)
            extents[rank + i] = first[i];
        rank += count;
    }

    std::int64_t extents[max_rank] = {};
    std::size_t  rank              = 0;
};

namespace detail {
constexpr bool is_valid(const Shape &shape) noexcept
{
    bool valid = shape.rank <= Shape::max_rank;
    for (std::size_t dim = 0; valid && dim < shape.rank; ++dim)
        valid = shape.extents[dim] >= 0;
    return valid;
}

constexpr bool start_alike(const Shape &a, const Shape &b, std::size_t count) noexcept
{
    for (std::size_t dim = 0; dim < count; ++dim)
    {
        if (a.extents[dim] != b.extents[dim])
            return false;
    }
    return true;
}

/// Extents of 0 count as 1, so that no product of some of the extents overflows either.
constexpr bool is_addressable(const Shape &shape, std::size_t element_size) noexcept
{
    std::uint64_t room = PTRDIFF_MAX / element_size;
    for (std::size_t dim = 0; dim < shape.rank; ++dim)
    {
        const auto extent = static_cast<std::uint64_t>(shape.extents[dim]);
        room /= extent == 0 ? 1 : extent;
    }
    return room != 0;
}

constexpr std::size_t product(const Shape &shape, std::size_t first = 0, std::size_t last = Shape::max_rank) noexcept
{
    std::size_t count = 1;
    for (std::size_t dim = first; dim < last && dim < shape.rank; ++dim)
        count *= static_cast<std::size_t>(shape.extents[dim]);
    return count;
}

/// A number that is still negative becomes too large for any rank.
constexpr std::size_t from_end(int number, std::size_t rank) noexcept
{
    return static_cast<std::size_t>(number) + (number < 0 ? rank : 0);
}

inline bool overlap(const void *a, std::size_t a_size, const void *b, std::size_t b_size) noexcept
{
    const auto distance = reinterpret_cast<std::uintptr_t>(b) - reinterpret_cast<std::uintptr_t>(a);
    return a_size != 0 && b_size != 0 && (distance < a_size || 0 - distance < b_size);
}

/// The position that an index names on an axis, or `length` if it names none.
template <typename Index>
constexpr std::size_t position(Index index, std::size_t length, const GatherOptions &options) noexcept
{
    using Wide                   = std::conditional_t<std::is_signed_v<Index>, std::int64_t, std::uint64_t>;
    const auto          bits     = static_cast<std::uint64_t>(Wide{index});
    const bool          negative = std::is_signed_v<Index> && (bits >> 63) != 0;
    const std::uint64_t counted  = negative && options.negative_indices ? bits + length : bits;
    if (counted < length)
        return static_cast<std::size_t>(counted);
    if (length != 0 && options.out_of_range == OutOfRange::Clamp)
        return negative ? 0 : length - 1;
    if (length != 0 && options.out_of_range == OutOfRange::Wrap)
        return static_cast<std::size_t>(negative ? length - 1 - ~bits % length : bits % length);
    return length;
}

/// Copies `count` slices of `slice` elements each from a table of `length` slices.
template <typename T, typename Index>
void pick(const T *table, std::size_t length, const Index *indices, std::size_t count, T *dst, std::size_t slice,
          GatherOptions options) noexcept
{
    for (std::size_t i = 0; i < count; ++i, dst += slice)
    {
        const std::size_t row = position(indices[i], length, options);
        if (row == length)
            std::memset(static_cast<void *>(dst), 0, slice * sizeof(T));
        else if (slice == 1) // A copy of constant size is one move instead of a call.
            std::memcpy(dst, table + row, sizeof(T));
        else
            std::memcpy(dst, table + row * slice, slice * sizeof(T));
    }
}
} // namespace detail

/// The shape of the result. `dst` is set only on success.
[[nodiscard]] constexpr GatherStatus gather_shape(const Shape &src, const Shape &indices, Shape &dst,
                                                  const GatherOptions &options = {}) noexcept
{
    if (!detail::is_valid(src) || !detail::is_valid(indices))
        return GatherStatus::BadShape;
    const std::size_t axis  = detail::from_end(options.axis, src.rank);
    const std::size_t batch = detail::from_end(options.batch_dims, indices.rank);
    if (axis >= src.rank)
        return GatherStatus::BadAxis;
    if (batch > axis || batch > indices.rank)
        return GatherStatus::BadBatchDims;
    if (!detail::start_alike(src, indices, batch))
        return GatherStatus::BatchMismatch;

    Shape result(src.extents, axis);
    result.append(indices.extents + batch, indices.rank - batch);
    result.append(src.extents + axis + 1, src.rank - axis - 1);
    if (!detail::is_valid(result))
        return GatherStatus::BadShape;
    dst = result;
    return GatherStatus::Ok;
}

/// `dst[b.., o.., i.., s..] = src[b.., o.., indices[b.., i..], s..]`, where b are the batch dimensions.
/// Everything is checked before anything is written, so dst is untouched unless the result is GatherStatus::Ok.
/// An empty tensor may be null.
template <typename T, typename Index>
[[nodiscard]] GatherStatus gather(const T *src, const Shape &src_shape, const Index *indices,
                                  const Shape &indices_shape, T *dst, const Shape &dst_shape,
                                  const GatherOptions &options = {}) noexcept
{
    static_assert(std::is_trivially_copyable_v<T>, "Elements are copied as bytes");
    static_assert(std::is_integral_v<Index> && !std::is_same_v<Index, bool> && sizeof(Index) <= 8,
                  "Indices are integers of up to 64 bits");

    Shape needed;
    if (const GatherStatus status = gather_shape(src_shape, indices_shape, needed, options); status != GatherStatus::Ok)
        return status;
    if (dst_shape.rank != needed.rank || !detail::start_alike(dst_shape, needed, needed.rank))
        return GatherStatus::WrongOutputShape;
    if (!detail::is_addressable(src_shape, sizeof(T)) || !detail::is_addressable(indices_shape, sizeof(Index)) ||
        !detail::is_addressable(dst_shape, sizeof(T)))
        return GatherStatus::SizeOverflow;

    const std::size_t src_size    = detail::product(src_shape) * sizeof(T);
    const std::size_t dst_size    = detail::product(dst_shape) * sizeof(T);
    const std::size_t index_count = detail::product(indices_shape);
    if ((src_size != 0 && !src) || (index_count != 0 && !indices) || (dst_size != 0 && !dst))
        return GatherStatus::NullPointer;
    if (detail::overlap(dst, dst_size, src, src_size) ||
        detail::overlap(dst, dst_size, indices, index_count * sizeof(Index)))
        return GatherStatus::Overlap;

    const std::size_t axis   = detail::from_end(options.axis, src_shape.rank);
    const auto        length = static_cast<std::size_t>(src_shape.extents[axis]);
    for (std::size_t i = 0; i < index_count && options.out_of_range != OutOfRange::Ignore; ++i)
    {
        if (detail::position(indices[i], length, options) == length)
            return GatherStatus::IndexOutOfRange;
    }
    if (dst_size == 0)
        return GatherStatus::Ok;

    const std::size_t batch            = detail::from_end(options.batch_dims, indices_shape.rank);
    const std::size_t tables           = detail::product(src_shape, 0, axis);
    const std::size_t tables_per_batch = detail::product(src_shape, batch, axis);
    const std::size_t picks            = detail::product(indices_shape, batch);
    const std::size_t slice            = detail::product(src_shape, axis + 1);
    for (std::size_t table = 0; table < tables; ++table)
    {
        detail::pick(src + table * length * slice, length, indices + table / tables_per_batch * picks, picks,
                     dst + table * picks * slice, slice, options);
    }
    return GatherStatus::Ok;
}
}}} // namespace arm_compute::sheaf::standalone

#endif // ARM_COMPUTE_STANDALONE_GATHER_H
