#pragma once

#include "arm_compute/core/Types.h"

#include <functional>
#include <numeric>
#include <vector>

namespace sheaf_onnxruntime {

/// Extents, the outermost first. The runtime allows any rank, but only one above Sheaf's limit needs the heap.
class Shape
{
public:
    Shape() {} // NOLINT(modernize-use-equals-default): `Shape()` would zero the extents first.
    Shape(const Shape &other) { append(other.begin(), other.end()); }
    Shape &operator=(const Shape &) = delete;

    size_t         rank() const { return _rank; }
    const int64_t *begin() const { return _extents; }
    const int64_t *end() const { return begin() + _rank; }
    int64_t        operator[](size_t axis) const { return begin()[axis]; }

    /// The product of the extents from axis `first` up to `last`.
    int64_t product(size_t first, size_t last) const
    {
        return std::accumulate(begin() + first, begin() + last, int64_t{1}, std::multiplies());
    }
    int64_t elements() const { return product(0, _rank); }

    /// Stands for extents that outlive it, and must not be appended to.
    void borrow(const int64_t *extents, size_t rank)
    {
        _extents = extents;
        _rank    = rank;
    }

    Shape &append(int64_t extent)
    {
        if (_rank < arm_compute::MAX_DIMS)
            _few[_rank] = extent;
        else
            spill(extent);
        ++_rank;
        return *this;
    }

    Shape &append(const int64_t *first, const int64_t *last)
    {
        for (; first != last; ++first)
            append(*first);
        return *this;
    }

    /// This shape with those extents in place of one axis.
    Shape with(size_t axis, const int64_t *first, const int64_t *last) const
    {
        Shape result;
        result.append(begin(), begin() + axis).append(first, last).append(begin() + axis + 1, end());
        return result;
    }

private:
    [[gnu::cold, gnu::noinline]] void spill(int64_t extent)
    {
        if (_many.empty())
            _many.assign(_few, _few + _rank);
        _many.push_back(extent);
        _extents = _many.data();
    }

    const int64_t       *_extents = _few;
    size_t               _rank    = 0;
    int64_t              _few[arm_compute::MAX_DIMS];
    std::vector<int64_t> _many;
};

} // namespace sheaf_onnxruntime
