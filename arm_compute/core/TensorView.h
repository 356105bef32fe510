#pragma once

#include "arm_compute/core/Types.h"
#include "arm_compute/core/utils/DataTypeUtils.h"

#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace op {
/// The caller's memory, seen as a tensor. It owns nothing. Dimension 0 is the outermost, as in NumPy, ONNX and PyTorch.
/// `TensorView{}` stands for an operand that is left out.
struct TensorView
{
    void    *data              = nullptr; ///< The first element.
    DataType type              = DataType::UNKNOWN;
    int      rank              = 0;
    int64_t  shape[MAX_DIMS]   = {};
    int64_t  strides[MAX_DIMS] = {};    ///< In bytes, and not negative. A stride of 0 broadcasts an input.
    bool     is_read_only      = false; ///< If so, it is refused as an output.
};

/// An extent of any integer type, so that a list of them needs no casts.
struct Extent
{
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    constexpr Extent(Integer extent) : value(static_cast<int64_t>(extent))
    {}

    int64_t value;
};

/// The DataType of a C++ number type. A bool is a U8.
template <typename T>
constexpr DataType data_type_of()
{
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "Name the DataType: view(data, type, shape)");
    if (std::is_floating_point_v<T>)
        return sizeof(T) == 8 ? DataType::F64 : sizeof(T) == 4 ? DataType::F32 : DataType::F16;
    if (std::is_signed_v<T>)
        return sizeof(T) == 8   ? DataType::S64
               : sizeof(T) == 4 ? DataType::S32
               : sizeof(T) == 2 ? DataType::S16
                                : DataType::S8;
    return sizeof(T) == 8   ? DataType::U64
           : sizeof(T) == 4 ? DataType::U32
           : sizeof(T) == 2 ? DataType::U16
                            : DataType::U8;
}

namespace detail {
template <typename T>
inline TensorView dense_view(T *data, DataType type, uint64_t stride, std::initializer_list<Extent> shape)
{
    TensorView result{const_cast<void *>(static_cast<const void *>(data)), type, static_cast<int>(shape.size())};
    result.is_read_only = std::is_const_v<T>;
    // A rank that is too high, or a size that overflows, is refused by the call that gets the view.
    for (size_t dim = shape.size() <= MAX_DIMS ? shape.size() : 0; dim-- > 0;)
    {
        result.shape[dim]   = shape.begin()[dim].value;
        result.strides[dim] = static_cast<int64_t>(stride);
        stride *= static_cast<uint64_t>(result.shape[dim]);
    }
    return result;
}
} // namespace detail

/// A dense array, such as `view(table, {rows, width})` for a `const float *`. A pointer to const gives a read-only
/// view.
template <typename T>
inline TensorView view(T *data, std::initializer_list<Extent> shape)
{
    return detail::dense_view(data, data_type_of<std::remove_const_t<T>>(), sizeof(T), shape);
}

/// The same for types that C++ lacks, such as `view(cache, DataType::F16, {heads, length, width})`.
template <typename T>
inline TensorView view(T *data, DataType type, std::initializer_list<Extent> shape)
{
    return detail::dense_view(data, type, data_size_from_type(type), shape);
}
}}} // namespace arm_compute::sheaf::op
