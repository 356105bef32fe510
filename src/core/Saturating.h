#pragma once

#include <cstddef>
#include <cstdint>

namespace arm_compute { inline namespace sheaf {

// Arithmetic on sizes that sticks at SIZE_MAX, so that one test at the end finds an overflow at any step.

inline size_t saturating_add(size_t a, size_t b)
{
    size_t sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? SIZE_MAX : sum;
}

inline size_t saturating_multiply(size_t a, size_t b)
{
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

}} // namespace arm_compute::sheaf
