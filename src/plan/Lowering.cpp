#include "src/plan/Lowering.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
constexpr int64_t unknown = PartialShape::unknown;

/// Lists the stream's dimensions from the innermost outwards.
class StreamBuilder
{
public:
    StreamBuilder(const Reporter &report, const PartialShape &src, const PartialShape &indices)
        : _report(report), _src(src), _indices(indices)
    {}

    void slices(size_t first, size_t end)
    {
        for (size_t dim = first; dim < end; ++dim)
        {
            add({_src[dim], dim, no_dim});
        }
    }

    void picks(size_t first, size_t end)
    {
        for (size_t dim = first; dim < end; ++dim)
        {
            add({_indices[dim], no_dim, dim});
        }
    }

    void batch(size_t count)
    {
        for (size_t left = count; left > 0; --left)
        {
            const size_t src_dim   = _src.rank() - left;
            const size_t index_dim = _indices.rank() - left;
            add({std::max(_src[src_dim], _indices[index_dim]), src_dim, index_dim});
        }
    }

    Lowering lowering;

private:
    void add(const StreamDim &dim)
    {
        if (lowering.stream.size() == MAX_DIMS)
        {
            _report.refuse({"src of rank ", _src.rank(), " and indices of rank ", _indices.rank(),
                            " need an output, or updates, of a rank above the highest, ", MAX_DIMS});
        }
        lowering.stream.push_back(dim);
    }

    const Reporter     &_report;
    const PartialShape &_src;
    const PartialShape &_indices;
};

void check_batch_extents(const Reporter &report, const PartialShape &src, const PartialShape &indices, size_t count)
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

PartialShape Lowering::stream_shape() const
{
    std::vector<int64_t> extents;
    for (const StreamDim &dim : stream)
    {
        extents.push_back(dim.extent);
    }
    return PartialShape::from_extents(extents);
}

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

std::optional<Lowering> lower_by_axis(const Reporter &report, const PartialShape &src, const PartialShape &indices,
                                      int axis, int batch_dims)
{
    const int index_rank = static_cast<int>(indices.rank());
    if (indices.has_rank() && (batch_dims < -index_rank || batch_dims > index_rank))
    {
        report.refuse({"batch_dims is ", batch_dims, ", but indices have rank ", index_rank, ", so it must be from ",
                       -index_rank, " to ", index_rank});
    }
    if (!src.has_rank())
    {
        check_axis_of_any_rank(report, axis);
        return std::nullopt;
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
        return std::nullopt;
    }
    check_batch_extents(report, src, indices, batch);

    StreamBuilder stream(report, src, indices);
    stream.slices(0, dim);
    stream.picks(0, indices.rank() - batch);
    stream.slices(dim + 1, src.rank() - batch);
    stream.batch(batch);
    stream.lowering.axes.push_back(dim);
    return stream.lowering;
}

std::optional<Lowering> lower_by_element(const Reporter &report, const PartialShape &src, const PartialShape &indices,
                                         int axis)
{
    if (!src.has_rank() && !indices.has_rank())
    {
        check_axis_of_any_rank(report, axis);
        return std::nullopt;
    }
    if (src.has_rank() && indices.has_rank() && src.rank() != indices.rank())
    {
        report.refuse({"indices have rank ", indices.rank(), ", but need the rank of src, ", src.rank()});
    }
    const size_t rank = std::max(src.rank(), indices.rank());

    Lowering lowering;
    lowering.axes.push_back(resolve_axis(report, axis, rank));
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
        lowering.stream.push_back({most == 0 ? 0 : extent, is_axis ? no_dim : dim, dim});
    }
    return lowering;
}

std::optional<Lowering> lower_by_tuple(const Reporter &report, const PartialShape &src, const PartialShape &indices,
                                       int batch_dims)
{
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
        return std::nullopt;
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
        return std::nullopt;
    }

    StreamBuilder stream(report, src, indices);
    stream.slices(0, addressable - length);
    stream.picks(1, indices.rank() - batch);
    stream.batch(batch);
    for (size_t component = 0; component < length; ++component)
    {
        stream.lowering.axes.push_back(addressable - 1 - component);
    }
    stream.lowering.tuples = true;
    return stream.lowering;
}
}}} // namespace arm_compute::sheaf::plan
