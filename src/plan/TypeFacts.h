/// \file
/// What every back end needs to know of a type of elements or of indices.
#pragma once

#include "arm_compute/core/Types.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace plan {
bool is_signed_integer(DataType type);

/// Whether an integer or quantized type has a sign.
bool has_sign(DataType type);

/// The bits of +infinity, or 0 for an integer or quantized type.
uint64_t infinity_of(DataType type);

/// An index whose bits, read as unsigned, are below this is its own position on an axis of `limit` elements.
/// It is less than `limit` only on an axis so long that a negative index would pass for a position.
uint64_t plain_limit(DataType index_type, uint64_t limit);
}}} // namespace arm_compute::sheaf::plan
