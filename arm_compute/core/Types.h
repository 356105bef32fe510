#pragma once

#include "arm_compute/core/Coordinates.h"
#include "arm_compute/core/Error.h"
#include "arm_compute/core/QuantizationInfo.h"
#include "arm_compute/core/Strides.h"
#include "arm_compute/core/TensorShape.h"

namespace arm_compute { inline namespace sheaf {

enum class DataType
{
    UNKNOWN,
    U8,
    S8,
    QSYMM8,             ///< Signed, with a scale.
    QASYMM8,            ///< Unsigned, with a scale and an offset.
    QASYMM8_SIGNED,     ///< Signed, with a scale and an offset.
    QSYMM8_PER_CHANNEL, ///< Signed, with a scale for each channel. The operators refuse it.
    U16,
    S16,
    QSYMM16,  ///< Signed, with a scale.
    QASYMM16, ///< Unsigned, with a scale and an offset.
    U32,
    S32,
    U64,
    S64,
    BFLOAT16,
    F16,
    F32,
    F64,
};

/// What the dimensions of an image mean. The operators take any, and never reorder dimensions.
enum class DataLayout
{
    UNKNOWN,
    NCHW,
    NHWC,
    NCDHW,
    NDHWC,
};

/// Unused elements around each plane of a tensor: left and right in dimension 0, top and bottom in dimension 1.
struct PaddingSize
{
    constexpr PaddingSize() = default;
    explicit constexpr PaddingSize(unsigned int all) : PaddingSize(all, all) {}
    constexpr PaddingSize(unsigned int vertical, unsigned int horizontal)
        : PaddingSize(vertical, horizontal, vertical, horizontal)
    {}
    constexpr PaddingSize(unsigned int above, unsigned int after, unsigned int below, unsigned int before)
        : top(above), right(after), bottom(below), left(before)
    {}

    constexpr bool empty() const { return *this == PaddingSize(); }

    friend constexpr bool operator==(const PaddingSize &a, const PaddingSize &b)
    {
        return a.top == b.top && a.right == b.right && a.bottom == b.bottom && a.left == b.left;
    }
    friend constexpr bool operator!=(const PaddingSize &a, const PaddingSize &b) { return !(a == b); }

    unsigned int top    = 0;
    unsigned int right  = 0;
    unsigned int bottom = 0;
    unsigned int left   = 0;
};

}} // namespace arm_compute::sheaf
