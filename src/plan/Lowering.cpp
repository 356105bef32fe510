#include "src/plan/Lowering.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
constexpr int64_t unknown = Shape::unknown;

/// Adds the dimensions of src from `first` up to `end`, which the stream carries along.
void add_slices(Lowering &lowering, const Shape &src, size_t first, size_t end)
{
    for (size_t dim = first; dim < end; ++dim)
        lowering.add_dim(src[dim], dim, no_dim);
}

void add_picks(Lowering &lowering, const Shape &indices, size_t first, size_t end)
{
    for (size_t dim = first; dim < end; ++dim)
        lowering.add_dim(indices[dim], no_dim, dim);
}

void add_batch(Lowering &lowering, const Shape &src, const Shape &indices, size_t count)
{
    for (size_t left = count; left > 0; --left)
    {
        const size_t src_dim   = src.rank() - left;
        const size_t index_dim = indices.rank() - left;
        lowering.add_dim(std::max(src[src_dim], indices[index_dim]), src_dim, index_dim);
    }
}

void check_stream_rank(const Reporter &report, const Shape &src, const Shape &indices, size_t rank)
{
    if (rank > MAX_DIMS)
    {
        report.refuse({"src of rank ", src.rank(), " and indices of rank ", indices.rank(),
                       " need an output, or updates, of a rank above the highest, ", MAX_DIMS});
    }
}

void check_batch_extents(const Reporter &report, const Shape &src, const Shape &indices, size_t count)
{
    for (size_t outer = 1; outer <= std::min({count, src.rank(), indices.rank()}); ++outer)
    {
        const int64_t in_src     = src[src.rank() - outer];
        const int64_t in_indices = indices[indices.rank() - outer];
        if (in_src != unknown && in_indices != unknown && in_src != in_indices)
        {
            report.refuse({"indices have extent ", in_indices, " in batch dimension ",
                           report.dimension(indices.rank() - outer, indices.rank()), ", but src has ", in_src});
        }
    }
}
} // namespace

void check_axis_of_any_rank(const Reporter &report, int axis)
{
    if (constexpr int most = MAX_DIMS; axis < -most || axis >= most)
    {
        report.refuse({"axis is ", axis, ", but the highest rank is ", most});
    }
}

size_t resolve_axis(const Reporter &report, int axis, size_t rank)
{
    const int count = static_cast<int>(rank);
    if (rank == 0)
    {
        report.refuse({"axis is ", axis, ", but src has rank 0 and needs at least rank 1"});
    }
    if (axis < -count || axis >= count)
    {
        report.refuse(
            {"axis is ", axis, ", but src has rank ", rank, ", so it must be from ", -count, " to ", count - 1});
    }
    return report.dimension(static_cast<size_t>(axis < 0 ? axis + count : axis), rank);
}

[[gnu::flatten]] Lowering lower_by_axis(const Reporter &report, const Shape &src, const Shape &indices, int axis,
                                        int batch_dims)
{
    Lowering  lowering;
    const int index_rank = static_cast<int>(indices.rank());
    if (indices.has_rank() && (batch_dims < -index_rank || batch_dims > index_rank))
    {
        report.refuse({"batch_dims is ", batch_dims, ", but indices have rank ", index_rank, ", so it must be from ",
                       -index_rank, " to ", index_rank});
    }
    if (!src.has_rank())
    {
        check_axis_of_any_rank(report, axis);
        return lowering;
    }
    const size_t dim   = resolve_axis(report, axis, src.rank());
    const auto   batch = static_cast<size_t>(batch_dims < 0 ? std::max(batch_dims + index_rank, 0) : batch_dims);
    if (dim + batch >= src.rank())
    {
        report.refuse({"batch_dims is ", batch_dims, ", but batch dimensions lie outside the axis, and src has only ",
                       src.rank() - 1 - dim, " outside axis ", axis});
    }
    if (!indices.has_rank())
    {
        return lowering;
    }
    if (batch != 0)
        check_batch_extents(report, src, indices, batch);
    check_stream_rank(report, src, indices, src.rank() - 1 + indices.rank() - batch);

    add_slices(lowering, src, 0, dim);
    add_picks(lowering, indices, 0, indices.rank() - batch);
    add_slices(lowering, src, dim + 1, src.rank() - batch);
    add_batch(lowering, src, indices, batch);
    lowering.add_axis(dim);
    lowering.is_known = true;
    return lowering;
}

Lowering lower_by_element(const Reporter &report, const Shape &src, const Shape &indices, int axis)
{
    Lowering lowering;
    if (!src.has_rank() && !indices.has_rank())
    {
        check_axis_of_any_rank(report, axis);
        return lowering;
    }
    if (src.has_rank() && indices.has_rank() && src.rank() != indices.rank())
    {
        report.refuse({"indices have rank ", indices.rank(), ", but need the rank of src, ", src.rank()});
    }
    const size_t rank = std::max(src.rank(), indices.rank());

    lowering.add_axis(resolve_axis(report, axis, rank));
    for (size_t dim = 0; dim < rank; ++dim)
    {
        const bool    is_axis = dim == lowering.axes[0];
        const int64_t most    = src.has_rank() && !is_axis ? src[dim] : unknown;
        const int64_t extent  = indices.has_rank() ? indices[dim] : unknown;
        if (most != unknown && extent > most)
        {
            report.refuse({"indices have extent ", extent, " in dimension ", report.dimension(dim, rank),
                           ", but src has only ", most});
        }
        lowering.add_dim(most == 0 ? 0 : extent, is_axis ? no_dim : dim, dim);
    }
    lowering.is_known = true;
    return lowering;
}

Lowering lower_by_tuple(const Reporter &report, const Shape &src, const Shape &indices, int batch_dims)
{
    Lowering lowering;
    if (batch_dims < 0)
    {
        report.refuse({"batch_dims is ", batch_dims, ", but must not be negative"});
    }
    const auto batch = static_cast<size_t>(batch_dims);
    if (indices.has_rank() && indices.rank() == 0)
    {
        report.refuse({"indices have rank 0, but need a dimension for the tuples"});
    }
    if (indices.has_rank() && batch >= indices.rank())
    {
        report.refuse({"batch_dims is ", batch, ", but must be less than the rank of indices, ", indices.rank()});
    }
    if (src.has_rank() && batch > src.rank())
    {
        report.refuse({"batch_dims is ", batch, ", but src has only rank ", src.rank()});
    }
    check_batch_extents(report, src, indices, batch);
    if (!indices.has_rank() || indices[0] == unknown)
    {
        return lowering;
    }
    const auto   length      = static_cast<size_t>(indices[0]);
    const size_t addressable = (src.has_rank() ? src.rank() : MAX_DIMS) - batch;
    if (length > addressable)
    {
        report.refuse({"indices hold tuples of length ", length, ", but src has no more than ", addressable,
                       " dimensions for them to address"});
    }
    if (!src.has_rank())
    {
        return lowering;
    }

    check_stream_rank(report, src, indices, addressable - length + indices.rank() - 1);

    add_slices(lowering, src, 0, addressable - length);
    add_picks(lowering, indices, 1, indices.rank() - batch);
    add_batch(lowering, src, indices, batch);
    for (size_t component = 0; component < length; ++component)
    {
        lowering.add_axis(addressable - 1 - component);
    }
    lowering.tuples   = true;
    lowering.is_known = true;
    return lowering;
}
}}} // namespace arm_compute::sheaf::plan
