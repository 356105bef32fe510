#pragma once

#include "arm_compute/core/Dimensions.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {

/// The position of an element, innermost dimension first.
class Coordinates : public Dimensions<int64_t>
{
public:
    using Dimensions::Dimensions;
};

}} // namespace arm_compute::sheaf
