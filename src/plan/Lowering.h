/// \file
/// Every gather or scatter pairs a table, addressed through indices, with a stream, walked in order. The three
/// lowerings say how, and on the way apply every rule about shapes. They work on partial shapes, so they are the shape
/// inference too: each answers nothing while a rank that it needs is unknown.
#pragma once

#include "arm_compute/core/PartialShape.h"
#include "src/plan/FixedVector.h"
#include "src/plan/Reporter.h"

#include <optional>

namespace arm_compute { inline namespace sheaf { namespace plan {
constexpr size_t no_dim = ~size_t{0};

/// A dimension of the stream, and the dimensions of table and indices that move with it.
struct StreamDim
{
    int64_t extent;
    size_t  table_dim; ///< no_dim if it only steps through the indices.
    size_t  index_dim; ///< no_dim if it is a data dimension carried along.
};

struct Lowering
{
    FixedVector<StreamDim> stream;         ///< Innermost first.
    FixedVector<size_t>    axes;           ///< The table dimension that each component of an index addresses.
    bool                   tuples = false; ///< Whether dimension 0 of the indices holds those components.

    PartialShape stream_shape() const;
};

/// Refuses an axis that no tensor has, for when the rank is unknown.
void check_axis_of_any_rank(const Reporter &report, int axis);

/// The dimension that the caller's `axis` names.
size_t resolve_axis(const Reporter &report, int axis, size_t rank);

/// Gather.
std::optional<Lowering> lower_by_axis(const Reporter &report, const PartialShape &src, const PartialShape &indices,
                                      int axis, int batch_dims);

/// GatherElements and ScatterElements.
std::optional<Lowering> lower_by_element(const Reporter &report, const PartialShape &src, const PartialShape &indices,
                                         int axis);

/// GatherND and ScatterND.
std::optional<Lowering> lower_by_tuple(const Reporter &report, const PartialShape &src, const PartialShape &indices,
                                       int batch_dims);
}}} // namespace arm_compute::sheaf::plan
