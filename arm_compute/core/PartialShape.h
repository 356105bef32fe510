#pragma once

#include "arm_compute/core/TensorShape.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace arm_compute { inline namespace sheaf {
/// A shape of which an extent, or the whole rank, may be unknown. Dimension 0 is the innermost.
class PartialShape
{
public:
    /// Stands for an extent that is not known.
    static constexpr int64_t unknown = -1;

    /// A shape of unknown rank.
    PartialShape() = default;

    /// A fully known shape, or one of unknown rank if `shape` is not set.
    PartialShape(const TensorShape &shape) : _has_rank(shape.is_set())
    {
        for (size_t dim = 0; dim < shape.rank(); ++dim)
        {
            _extents.push_back(static_cast<int64_t>(shape[dim]));
        }
    }

    /// A shape from its extents, innermost first.
    static PartialShape from_extents(std::vector<int64_t> extents)
    {
        PartialShape shape;
        shape._extents  = std::move(extents);
        shape._has_rank = true;
        return shape;
    }

    /// A shape from its extents, outermost first.
    static PartialShape from_row_major(const std::vector<int64_t> &extents)
    {
        return from_extents({extents.rbegin(), extents.rend()});
    }

    /// A shape of which only the rank is known.
    static PartialShape of_rank(size_t rank) { return from_extents(std::vector<int64_t>(rank, unknown)); }

    bool has_rank() const { return _has_rank; }

    /// The rank, or 0 if it is unknown.
    size_t rank() const { return _extents.size(); }

    /// An extent, or `unknown`. Throws std::out_of_range past the rank.
    int64_t operator[](size_t dim) const { return _extents.at(dim); }

    /// The extents, innermost first.
    const std::vector<int64_t> &extents() const { return _extents; }

    /// The extents, outermost first.
    std::vector<int64_t> to_row_major() const { return {_extents.rbegin(), _extents.rend()}; }

    bool is_fully_known() const
    {
        return _has_rank && std::none_of(_extents.begin(), _extents.end(), [](int64_t extent) { return extent < 0; });
    }

    /// The same shape if it is fully known, and otherwise one that is not set.
    TensorShape to_tensor_shape() const
    {
        return is_fully_known() ? TensorShape::from_row_major(to_row_major()) : TensorShape();
    }

    friend bool operator==(const PartialShape &a, const PartialShape &b)
    {
        return a._has_rank == b._has_rank && a._extents == b._extents;
    }
    friend bool operator!=(const PartialShape &a, const PartialShape &b) { return !(a == b); }

private:
    std::vector<int64_t> _extents;
    bool                 _has_rank = false;
};
}} // namespace arm_compute::sheaf
