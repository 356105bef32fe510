#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/TensorShape.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace misc::shape_calculator {
/// The output shape of Gather under ACL's rules, which take ranks from num_dimensions().
/// Throws std::runtime_error for a bad axis. New code uses infer_gather(), from ShapeInference.h.
SHEAF_API TensorShape compute_gather_shape(const TensorShape &input_shape, const TensorShape &indices_shape,
                                           uint32_t actual_axis);
}}} // namespace arm_compute::sheaf::misc::shape_calculator
