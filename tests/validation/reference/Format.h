#pragma once

#include "arm_compute/core/Types.h"

#include <cstdint>

namespace validation {

/// How a type's bits stand for numbers. An element is handled as its bits, zero-extended to 64.
struct Format
{
    explicit Format(arm_compute::DataType type);

    bool     is_float() const { return fraction_bits != 0; }
    uint64_t top_bit() const { return uint64_t{1} << (8 * size - 1); }
    uint64_t all_bits() const { return top_bit() | (top_bit() - 1); }

    /// Of a float, the infinities.
    uint64_t highest() const;
    uint64_t lowest() const;

    bool is_nan(uint64_t bits) const { return is_float() && (bits & ~top_bit()) > highest(); }

    /// An integer's value, modulo 2^64.
    uint64_t widen(uint64_t bits) const { return is_signed && bits >= top_bit() ? bits | ~all_bits() : bits; }

    /// A float's value. It is exact.
    double decode(uint64_t bits) const;

    /// The nearest float, with ties to even.
    uint64_t encode(double value) const;

    /// Compares values. As in C++, -0 is not less than +0, and no comparison with NaN holds.
    bool less(uint64_t a, uint64_t b) const
    {
        if (!is_float())
            return is_signed ? static_cast<int64_t>(widen(a)) < static_cast<int64_t>(widen(b)) : a < b;
        return !is_nan(a) && !is_nan(b) && signed_magnitude(a) < signed_magnitude(b);
    }

    size_t size          = 0;
    bool   is_signed     = true;
    int    fraction_bits = 0;

private:
    int64_t signed_magnitude(uint64_t bits) const
    {
        const auto magnitude = static_cast<int64_t>(bits & ~top_bit());
        return bits >= top_bit() ? -magnitude : magnitude;
    }
};

inline uint64_t Format::highest() const
{
    return is_signed ? (top_bit() - 1) >> fraction_bits << fraction_bits : all_bits();
}

inline uint64_t Format::lowest() const
{
    return is_float() ? top_bit() | highest() : is_signed ? top_bit() : 0;
}

} // namespace validation
