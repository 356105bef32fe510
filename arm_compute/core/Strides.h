#pragma once

#include "arm_compute/core/Dimensions.h"

namespace arm_compute { inline namespace sheaf {

/// The distance in bytes between neighbours in each dimension, innermost first.
class Strides : public Dimensions<size_t>
{
public:
    using Dimensions::Dimensions;
};

}} // namespace arm_compute::sheaf
