/// \file
/// Every gather or scatter pairs a table, addressed through indices, with a stream, walked in order. The three
/// lowerings say how, and on the way apply every rule about shapes. They work on partial shapes, so they are the shape
/// inference too: each answers nothing while a rank that it needs is unknown.
#pragma once

#include "src/plan/TensorDesc.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// A dimension of the stream, and the dimensions of table and indices that move with it.
struct StreamDim
{
    int64_t extent;
    uint8_t table_dim; ///< no_dim if it only steps through the indices.
    uint8_t index_dim; ///< no_dim if it is a data dimension carried along.
};

struct Lowering
{
    FixedVector<StreamDim> stream;           ///< Innermost first.
    FixedVector<uint8_t>   axes;             ///< The table dimension that each component of an index addresses.
    bool                   tuples   = false; ///< Whether dimension 0 of the indices holds those components.
    bool                   is_known = false; ///< If not, there is nothing else in it.

    void add_dim(int64_t extent, size_t table_dim, size_t index_dim)
    {
        stream.push_back({extent, static_cast<uint8_t>(table_dim), static_cast<uint8_t>(index_dim)});
    }
    void add_axis(size_t table_dim) { axes.push_back(static_cast<uint8_t>(table_dim)); }

    /// Of unknown rank if the lowering is unknown.
    Shape stream_shape() const
    {
        Shape shape;
        if (is_known)
            shape.resize(0);
        for (const StreamDim &dim : stream)
            shape.push_back(dim.extent);
        return shape;
    }
};

/// Refuses an axis that no tensor has, for when the rank is unknown.
void check_axis_of_any_rank(const Reporter &report, int axis);

/// The dimension that the caller's `axis` names.
size_t resolve_axis(const Reporter &report, int axis, size_t rank);

/// Gather and ScatterSlices.
Lowering lower_by_axis(const Reporter &report, const Shape &src, const Shape &indices, int axis, int batch_dims);

/// GatherElements and ScatterElements.
Lowering lower_by_element(const Reporter &report, const Shape &src, const Shape &indices, int axis);

/// GatherND and ScatterND.
Lowering lower_by_tuple(const Reporter &report, const Shape &src, const Shape &indices, int batch_dims);
}}} // namespace arm_compute::sheaf::plan
