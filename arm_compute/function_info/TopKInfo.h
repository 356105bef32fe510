#pragma once

#include "arm_compute/core/Types.h"
#include "arm_compute/function_info/IndexOptions.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {
/// Options of TopK, such as `TopKInfo(5, 1).largest(false)`.
class TopKInfo : public OrderOptions<TopKInfo>, public AxisOption<TopKInfo>
{
public:
    explicit TopKInfo(int64_t count, int top_axis) : _k(count) { axis(top_axis); }

    /// Along axis 0. That is the innermost dimension, but after row_major() it is the outermost.
    SHEAF_STRICT_WARNING("name the axis, as in TopKInfo(k, axis)") explicit TopKInfo(int64_t count) : _k(count) {}

    /// How many to keep, from 0 to the length of the axis.
    TopKInfo &k(int64_t count) SHEAF_LIFETIMEBOUND
    {
        _k = count;
        return *this;
    }
    int64_t k() const { return _k; }

    /// Whether the largest or the smallest are the best. The default is true.
    TopKInfo &largest(bool enabled) SHEAF_LIFETIMEBOUND
    {
        _largest = enabled;
        return *this;
    }
    bool largest() const { return _largest; }

    /// S32 or S64. The default, UNKNOWN, takes the type of the indices tensor, or S32 if it has none yet.
    TopKInfo &index_type(DataType type) SHEAF_LIFETIMEBOUND
    {
        _index_type = type;
        return *this;
    }
    DataType index_type() const { return _index_type; }

private:
    int64_t  _k;
    bool     _largest    = true;
    DataType _index_type = DataType::UNKNOWN;
};
}} // namespace arm_compute::sheaf
