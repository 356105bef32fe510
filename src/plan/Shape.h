#pragma once

#include "arm_compute/core/PartialShape.h"
#include "arm_compute/core/Types.h"
#include "src/plan/FixedVector.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace plan {
/// PartialShape without the heap: extents, innermost first, of which some or all may be unknown.
class Shape : public FixedVector<int64_t>
{
public:
    static constexpr int64_t unknown = PartialShape::unknown;

    /// A shape of unknown rank.
    Shape() {} // NOLINT(modernize-use-equals-default): see FixedVector.

    Shape(const TensorShape &shape) : _has_rank(shape.is_set())
    {
        static_assert(sizeof(size_t) == sizeof(int64_t));
        std::memcpy(overwrite(shape.rank()), &*shape.begin(), MAX_DIMS * sizeof(size_t));
    }

    static Shape of_rank(size_t rank)
    {
        Shape shape;
        shape.resize(rank, unknown);
        return shape;
    }

    /// Sets the rank. Any new dimensions get `extent`.
    void resize(size_t new_rank, int64_t extent = 1)
    {
        _has_rank = true;
        while (size() > new_rank)
            take(size() - 1);
        while (size() < new_rank)
            push_back(extent);
    }

    bool has_rank() const { return _has_rank; }

    /// 0 if it is unknown.
    size_t rank() const { return size(); }

    // The rest is for shapes that are fully known.

    /// 1 past the rank.
    size_t extent(size_t dim) const { return dim < rank() ? static_cast<size_t>((*this)[dim]) : 1; }

    size_t total_size() const
    {
        size_t product = 1;
        for (const int64_t each : *this)
            product *= static_cast<size_t>(each);
        return product;
    }

    /// Outer extents of 1 make no difference.
    bool has_extents_of(const Shape &other) const
    {
        for (size_t dim = 0; dim < rank() || dim < other.rank(); ++dim)
        {
            if (extent(dim) != other.extent(dim))
                return false;
        }
        return has_rank() == other.has_rank();
    }

    TensorShape to_tensor_shape() const
    {
        TensorShape shape = TensorShape::scalar();
        for (size_t dim = 0; dim < rank(); ++dim)
            shape.set(dim, extent(dim));
        return shape;
    }

private:
    bool _has_rank = false;
};

/// What shape inference knows of a tensor.
struct TypedShape
{
    Shape    shape;
    DataType data_type = DataType::UNKNOWN;
    bool     size_fits = false; ///< If set, the size in bytes is known not to overflow.
};
}}} // namespace arm_compute::sheaf::plan
