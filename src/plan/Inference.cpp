#include "src/plan/Inference.h"

#include "src/plan/OperandRules.h"

#include <algorithm>
#include <limits>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
constexpr int64_t unknown = Shape::unknown;

[[gnu::always_inline]] inline void check_inputs(const Reporter &report, const TypedShape &src,
                                                const TypedShape &indices, OutOfRange policy)
{
    check_data(report, "src", src);
    check_indices(report, indices);
    if (policy > OutOfRange::Wrap)
    {
        report.refuse({"out_of_range is ", static_cast<int>(policy), ", which is not a value of OutOfRange"});
    }
}

/// `lower` is called so that its result is built in place.
template <typename Lower>
Inferred gathered(const TypedShape &src, const Lower &lower)
{
    Inferred inferred{lower(), {{}, src.data_type}};
    inferred.dst.shape = inferred.lowering.stream_shape();
    return inferred;
}

/// Checks all but the shapes of a scatter, and returns the type of its data.
template <typename Info>
DataType scatter_type(const Reporter &report, const TypedShape &src, const TypedShape &updates,
                      const TypedShape &indices, const Info &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    check_data(report, "updates", updates);
    const DataType type = src.data_type == DataType::UNKNOWN ? updates.data_type : src.data_type;
    if (updates.data_type != DataType::UNKNOWN && updates.data_type != type)
    {
        report.refuse_type({"updates have type ", updates.data_type, ", but need the type of src, ", type});
    }
    if (info.function() != ScatterFunction::Update)
        check_function(report, info.function(), info.include_self(), type);
    return type;
}

/// Whether two extents can be equal. If so, the first becomes the better known.
inline bool merge_extents(int64_t &extent, int64_t other)
{
    if (__builtin_expect(extent == other, 1))
        return true;
    const bool one_is_unknown = std::min(extent, other) == unknown;
    extent                    = std::max(extent, other);
    return one_is_unknown;
}

[[noreturn, gnu::cold]] void refuse_updates(const Reporter &report, const Shape &updates, const Shape &needed)
{
    report.refuse({"updates have shape ", report.list(updates), ", but need ", report.list(needed)});
}

/// What is known of the updates' shape, given that it must be `needed`.
Shape match_updates(const Reporter &report, const Shape &updates, const Shape &needed)
{
    if (!updates.has_rank() || !needed.has_rank())
        return updates.has_rank() ? updates : needed;
    Shape extents = needed;
    bool  agree   = updates.rank() == needed.rank();
    for (size_t dim = 0; agree && dim < extents.size(); ++dim)
        agree = merge_extents(extents[dim], updates[dim]);
    if (!agree)
        refuse_updates(report, updates, needed);
    return extents;
}

/// A scatter whose updates must have the shape of the stream. They may tell extents of the table that src does not.
template <typename Lower>
Inferred scattered(const Reporter &report, const Shape &table, const Shape &updates, DataType type, const Lower &lower)
{
    Inferred        inferred{lower(), {table, type}};
    const Lowering &lowering = inferred.lowering;
    const Shape     open     = Shape::of_rank(updates.has_rank() ? 0 : lowering.stream.size());
    const Shape    &given    = updates.has_rank() ? updates : open;
    if (lowering.is_known && given.rank() != lowering.stream.size())
        refuse_updates(report, updates, lowering.stream_shape());
    const int64_t *next = given.begin();
    for (const StreamDim &dim : lowering.stream)
    {
        int64_t extent = dim.extent;
        if (!merge_extents(extent, *next++))
            refuse_updates(report, updates, lowering.stream_shape());
        if (dim.table_dim != no_dim)
            inferred.dst.shape[dim.table_dim] = extent;
    }
    return inferred;
}

/// The ranks of ScatterND obey `updates + tuple length = src + indices - 1`, so any three give the fourth.
void deduce_ranks(const Reporter &report, Shape &src, const Shape &updates, Shape &indices)
{
    if (!updates.has_rank() || indices.rank() == 0)
    {
        return;
    }
    const int64_t slice_rank = static_cast<int64_t>(updates.rank()) - static_cast<int64_t>(indices.rank() - 1);
    const auto    src_rank   = static_cast<int64_t>(src.has_rank() ? src.rank() : MAX_DIMS);
    const int64_t length     = std::max<int64_t>(indices[0], 0);
    if (src.has_rank() && indices[0] != unknown)
    {
        return;
    }
    if (slice_rank < 0 || length > src_rank - slice_rank)
    {
        report.refuse({"updates have shape ", report.list(updates), ", which cannot go with indices of shape ",
                       report.list(indices)});
    }
    if (src.has_rank())
    {
        indices[0] = src_rank - slice_rank;
    }
    else if (indices[0] != unknown)
    {
        src = Shape::of_rank(static_cast<size_t>(slice_rank + length));
    }
}
} // namespace

Inferred infer(const Reporter &report, const TypedShape &src, const TypedShape &indices, const GatherInfo &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    return gathered(src,
                    [&] { return lower_by_axis(report, src.shape, indices.shape, info.axis(), info.batch_dims()); });
}

Inferred infer(const Reporter &report, const TypedShape &src, const TypedShape &indices, const GatherElementsInfo &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    return gathered(src, [&] { return lower_by_element(report, src.shape, indices.shape, info.axis()); });
}

Inferred infer(const Reporter &report, const TypedShape &src, const TypedShape &indices, const GatherNDInfo &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    return gathered(src, [&] { return lower_by_tuple(report, src.shape, indices.shape, info.batch_dims()); });
}

Inferred infer(const Reporter &report, const TypedShape &src, const TypedShape &updates, const TypedShape &indices,
               const ScatterElementsInfo &info)
{
    const DataType type = scatter_type(report, src, updates, indices, info);
    const Lowering lowering =
        lower_by_element(report, src.shape, match_updates(report, updates.shape, indices.shape), info.axis());
    return {lowering,
            {lowering.is_known && !src.shape.has_rank() ? Shape::of_rank(lowering.stream.size()) : src.shape, type}};
}

Inferred infer(const Reporter &report, const TypedShape &src, const TypedShape &updates, const TypedShape &indices,
               const ScatterNDInfo &info)
{
    const DataType type   = scatter_type(report, src, updates, indices, info);
    Shape          table  = src.shape;
    Shape          tuples = indices.shape;
    deduce_ranks(report, table, updates.shape, tuples);
    return scattered(report, table, updates.shape, type, [&] { return lower_by_tuple(report, table, tuples, 0); });
}

Inferred infer(const Reporter &report, const TypedShape &src, const TypedShape &updates, const TypedShape &indices,
               const ScatterSlicesInfo &info)
{
    const DataType type = scatter_type(report, src, updates, indices, info);
    return scattered(report, src.shape, updates.shape, type,
                     [&] { return lower_by_axis(report, src.shape, indices.shape, info.axis(), info.batch_dims()); });
}

InferredTopK infer(const Reporter &report, const TypedShape &src, const TopKInfo &info)
{
    check_data(report, "src", src);
    const DataType index_type = info.index_type() == DataType::UNKNOWN ? DataType::S32 : info.index_type();
    if (index_type != DataType::S32 && index_type != DataType::S64)
    {
        report.refuse_type({"indices have type ", index_type, ", but need S32 or S64"});
    }
    if (info.k() < 0)
    {
        report.refuse({"k is ", info.k(), ", but must not be negative"});
    }
    if (!src.shape.has_rank())
    {
        check_axis_of_any_rank(report, info.axis());
        return {{{}, src.data_type}, {{}, index_type}, no_dim};
    }

    const size_t  axis   = resolve_axis(report, info.axis(), src.shape.rank());
    const int64_t length = src.shape[axis];
    if (length != unknown && info.k() > length)
    {
        report.refuse({"k is ", info.k(), ", but src has only ", length, " elements along axis ", info.axis()});
    }
    if (index_type == DataType::S32 && length - 1 > std::numeric_limits<int32_t>::max())
    {
        report.refuse_type(
            {"indices have type S32, but need S64 to address the ", length, " elements along axis ", info.axis()});
    }
    Shape shape = src.shape;
    shape[axis] = info.k();
    return {{shape, src.data_type}, {shape, index_type}, axis};
}
}}} // namespace arm_compute::sheaf::plan
