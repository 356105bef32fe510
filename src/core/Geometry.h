/// \file
/// Where a tensor's elements lie. The infos and the plans both ask.
#pragma once

#include "arm_compute/core/ITensorInfo.h"

#include <string>

namespace arm_compute { inline namespace sheaf {

/// The bytes from the first element to the end of the last: 0 if there is none, SIZE_MAX if that number overflows.
size_t span_of(const TensorShape &shape, size_t element_size, const Strides &strides);

/// Why a box does not lie inside `parent`, or an empty string.
std::string misfit_in(const ITensorInfo &parent, const TensorShape &shape, const Coordinates &origin);

}} // namespace arm_compute::sheaf
