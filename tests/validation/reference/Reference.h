/// \file
/// The operators' formulas, written out as plainly as possible. Nothing here comes from the library's sources.
#pragma once

#include "tests/validation/framework/Case.h"
#include "tests/validation/reference/Array.h"

namespace validation {

constexpr size_t nowhere = SIZE_MAX;

struct Inputs
{
    Array src;
    Array indices;
    Array updates;
};

struct Outputs
{
    Array  dst;
    Array  indices;             ///< Of TopK.
    size_t first_bad = nowhere; ///< The ordinal of the index that fails the run. The arrays then mean nothing.
    /// For a scatter that computes, how many updates each cell took. A NaN there may have any payload.
    std::vector<size_t> updates_taken;
};

Outputs reference(const Case &test, const Inputs &inputs);

Outputs reference_top_k(const Case &test, const Array &src);

/// Combines the updates, in order, into the cells of dst with the given ordinals. It skips those that go nowhere.
Outputs reference_scatter(const Case &test, const Inputs &inputs, const std::vector<size_t> &cells);

} // namespace validation
