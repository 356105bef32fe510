/// \file
/// What every back end needs to know of a type of elements or of indices.
#pragma once

#include "src/core/DataTypes.h"

#include <algorithm>
#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// These are inline twins of DataTypeUtils.h, since planning a small call asks dozens of times.
constexpr size_t size_of(DataType type)
{
    return traits_of(type).size;
}

constexpr bool is_quantized(DataType type)
{
    return traits_of(type).family == TypeFamily::Quantized;
}

constexpr bool is_integer(DataType type)
{
    return traits_of(type).family == TypeFamily::Integer;
}

/// Whether an integer or quantized type has a sign.
constexpr bool has_sign(DataType type)
{
    return traits_of(type).has_sign;
}

constexpr bool is_signed_integer(DataType type)
{
    return is_integer(type) && has_sign(type);
}

/// The bits of +infinity, or 0 for an integer or quantized type.
uint64_t infinity_of(DataType type);

/// An index whose bits, read as unsigned, are below this is its own position on an axis of `limit` elements.
/// It is less than `limit` only on an axis so long that a negative index would pass for a position.
constexpr uint64_t plain_limit(DataType index_type, uint64_t limit)
{
    return has_sign(index_type) ? std::min(limit, uint64_t{1} << (8 * size_of(index_type) - 1)) : limit;
}
}}} // namespace arm_compute::sheaf::plan
