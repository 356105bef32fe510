#pragma once

#include "arm_compute/core/Types.h"

#include <doctest/doctest.h>
#include <ostream>
#include <vector>

namespace unit {

using namespace arm_compute;
using doctest::Contains;
using Sizes = std::vector<size_t>;

} // namespace unit
