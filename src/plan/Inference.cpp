#include "src/plan/Inference.h"

#include "src/plan/OperandRules.h"

#include <algorithm>
#include <limits>

namespace arm_compute { inline namespace sheaf { namespace plan {
namespace {
constexpr int64_t unknown = PartialShape::unknown;

void check_inputs(const Reporter &report, const PartialInfo &src, const PartialInfo &indices, OutOfRange policy)
{
    check_data(report, "src", src);
    check_indices(report, indices);
    if (policy > OutOfRange::Wrap)
    {
        report.refuse({"out_of_range is ", static_cast<int>(policy), ", which is not a value of OutOfRange"});
    }
}

Inferred gathered(const PartialInfo &src, const std::optional<Lowering> &lowering)
{
    return {{lowering ? lowering->stream_shape() : PartialShape(), src.data_type}, lowering};
}

/// Checks all but the shapes of a scatter, and returns the type of its data.
template <typename Info>
DataType scatter_type(const Reporter &report, const PartialInfo &src, const PartialInfo &updates,
                      const PartialInfo &indices, const Info &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    check_data(report, "updates", updates);
    const DataType type = src.data_type == DataType::UNKNOWN ? updates.data_type : src.data_type;
    if (updates.data_type != DataType::UNKNOWN && updates.data_type != type)
    {
        report.refuse({"updates have type ", updates.data_type, ", but need the type of src, ", type});
    }
    check_function(report, info.function(), info.include_self(), type);
    return type;
}

/// What is known of the updates' shape, given that it must be `needed`.
PartialShape match_updates(const Reporter &report, const PartialShape &updates, const PartialShape &needed)
{
    if (!updates.has_rank() || !needed.has_rank())
    {
        return updates.has_rank() ? updates : needed;
    }
    std::vector<int64_t> extents = needed.extents();
    bool                 agree   = updates.rank() == needed.rank();
    for (size_t dim = 0; agree && dim < extents.size(); ++dim)
    {
        agree        = extents[dim] == updates[dim] || std::min(extents[dim], updates[dim]) == unknown;
        extents[dim] = std::max(extents[dim], updates[dim]);
    }
    if (!agree)
    {
        report.refuse({"updates have shape ", report.list(updates), ", but need ", report.list(needed)});
    }
    return PartialShape::from_extents(extents);
}

/// The ranks of ScatterND obey `updates + tuple length = src + indices - 1`, so any three give the fourth.
void deduce_ranks(const Reporter &report, PartialShape &src, const PartialShape &updates, PartialShape &indices)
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
        std::vector<int64_t> extents = indices.extents();
        extents[0]                   = src_rank - slice_rank;
        indices                      = PartialShape::from_extents(extents);
    }
    else if (indices[0] != unknown)
    {
        src = PartialShape::of_rank(static_cast<size_t>(slice_rank + length));
    }
}
} // namespace

Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &indices, const GatherInfo &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    return gathered(src, lower_by_axis(report, src.shape, indices.shape, info.axis(), info.batch_dims()));
}

Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &indices,
               const GatherElementsInfo &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    return gathered(src, lower_by_element(report, src.shape, indices.shape, info.axis()));
}

Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &indices, const GatherNDInfo &info)
{
    check_inputs(report, src, indices, info.out_of_range());
    return gathered(src, lower_by_tuple(report, src.shape, indices.shape, info.batch_dims()));
}

Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
               const ScatterElementsInfo &info)
{
    const DataType type = scatter_type(report, src, updates, indices, info);
    const auto     lowering =
        lower_by_element(report, src.shape, match_updates(report, updates.shape, indices.shape), info.axis());
    return {{lowering && !src.shape.has_rank() ? PartialShape::of_rank(lowering->stream.size()) : src.shape, type},
            lowering};
}

Inferred infer(const Reporter &report, const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
               const ScatterNDInfo &info)
{
    const DataType type   = scatter_type(report, src, updates, indices, info);
    PartialShape   table  = src.shape;
    PartialShape   tuples = indices.shape;
    deduce_ranks(report, table, updates.shape, tuples);
    const auto lowering = lower_by_tuple(report, table, tuples, 0);
    if (!lowering)
    {
        return {{table, type}, lowering};
    }

    const PartialShape   stream  = match_updates(report, updates.shape, lowering->stream_shape());
    std::vector<int64_t> extents = table.extents();
    std::copy_n(stream.extents().begin(), table.rank() - lowering->axes.size(), extents.begin());
    return {{PartialShape::from_extents(extents), type}, lowering};
}

InferredTopK infer(const Reporter &report, const PartialInfo &src, const TopKInfo &info)
{
    check_data(report, "src", src);
    const DataType index_type = info.index_type() == DataType::UNKNOWN ? DataType::S32 : info.index_type();
    if (index_type != DataType::S32 && index_type != DataType::S64)
    {
        report.refuse({"indices have type ", index_type, ", but need S32 or S64"});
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
        report.refuse(
            {"indices have type S32, but need S64 to address the ", length, " elements along axis ", info.axis()});
    }
    std::vector<int64_t> extents = src.shape.extents();
    extents[axis]                = info.k();
    const PartialShape shape     = PartialShape::from_extents(extents);
    return {{shape, src.data_type}, {shape, index_type}, axis};
}
}}} // namespace arm_compute::sheaf::plan
