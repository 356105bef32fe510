#pragma once

#include "arm_compute/core/Types.h"

#include <string>

namespace arm_compute { inline namespace sheaf {

/// The size of one element in bytes, or 0 for DataType::UNKNOWN.
SHEAF_API size_t data_size_from_type(DataType type);

/// The enumerator's name, such as "F32".
SHEAF_API const std::string &string_from_data_type(DataType type);

/// True for BFLOAT16, F16, F32 and F64.
SHEAF_API bool is_data_type_float(DataType type);

SHEAF_API bool is_data_type_quantized(DataType type);

SHEAF_API bool is_data_type_quantized_per_channel(DataType type);

}} // namespace arm_compute::sheaf
