#pragma once

#include "arm_compute/core/Export.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace arm_compute { inline namespace sheaf {

/// The scale and offset of a whole tensor: real = scale * (stored - offset).
struct UniformQuantizationInfo
{
    float   scale  = 0.F;
    int32_t offset = 0;
};

/// The scales and offsets of a quantized tensor. The operators compare them, and never requantize.
class QuantizationInfo
{
public:
    QuantizationInfo() = default;
    QuantizationInfo(float scale) : _scale{scale} {}
    QuantizationInfo(float scale, int32_t offset) : _scale{scale}, _offset{offset} {}
    /// One scale for each channel. The operators refuse such tensors.
    QuantizationInfo(std::vector<float> scale, std::vector<int32_t> offset = {})
        : _scale(std::move(scale)), _offset(std::move(offset))
    {}

    const std::vector<float>   &scale() const { return _scale; }
    const std::vector<int32_t> &offset() const { return _offset; }
    bool                        empty() const { return _scale.empty() && _offset.empty(); }

    /// The first scale and offset, or 0 where there is none.
    UniformQuantizationInfo uniform() const
    {
        return {_scale.empty() ? 0.F : _scale.front(), _offset.empty() ? 0 : _offset.front()};
    }

    friend bool operator==(const QuantizationInfo &a, const QuantizationInfo &b)
    {
        return a._scale == b._scale && a._offset == b._offset;
    }
    friend bool operator!=(const QuantizationInfo &a, const QuantizationInfo &b) { return !(a == b); }

private:
    std::vector<float>   _scale;
    std::vector<int32_t> _offset;
};

}} // namespace arm_compute::sheaf
