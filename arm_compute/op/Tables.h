#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/op/Call.h"

namespace arm_compute { inline namespace sheaf { namespace op {
/// A table's views: `table` for most formats, and `{codes, scales}` or `{codes, scales, zero_points}` for U8, S8, U4
/// and S4. See TableTensors.
struct TableView
{
    TableView(const TensorView &rows, const TensorView &block_scales = {}, const TensorView &block_zero_points = {})
        : data(rows), scales(block_scales), zero_points(block_zero_points)
    {}

    TensorView data;
    TensorView scales;
    TensorView zero_points;
};

/// GatherDequantize without state. Call.h describes the three calls, and NEGatherDequantize the operator.
/// It needs no workspace.
class SHEAF_API GatherDequantize
{
public:
    explicit GatherDequantize(const GatherDequantizeInfo &info) : _info(info) { _info.row_major(); }
    explicit GatherDequantize(TableFormat format) : GatherDequantize(GatherDequantizeInfo(format)) {}

    /// dst gets the info's output type, or else keeps its own, or else gets the default.
    Status infer(const TableView &table, const TensorView &indices, TensorView &dst) const;
    Status workspace_bytes(const TableView &table, const TensorView &indices, const TensorView &dst,
                           unsigned int workers, size_t &bytes) const;
    Status run(const TableView &table, const TensorView &indices, const TensorView &dst,
               const Context &context = {}) const;

private:
    GatherDequantizeInfo _info;
};

/// GatherReduce without state. Call.h describes the three calls, and NEGatherReduce the operator and the operands that
/// may be left out, as `{}`. It needs a workspace only for many segment ids, and then cannot do without.
class SHEAF_API GatherReduce
{
public:
    explicit GatherReduce(const GatherReduceInfo &info = GatherReduceInfo()) : _info(info) { _info.row_major(); }

    /// dst gets its type as in GatherDequantize. `winners` is null if they are not wanted.
    Status infer(const TableView &table, const TensorView &indices, const TensorView &segments,
                 const TensorView &weights, TensorView &dst, TensorView *winners = nullptr) const;
    Status workspace_bytes(const TableView &table, const TensorView &indices, const TensorView &segments,
                           const TensorView &weights, const TensorView &dst, const TensorView &winners,
                           unsigned int workers, size_t &bytes) const;
    Status run(const TableView &table, const TensorView &indices, const TensorView &segments, const TensorView &weights,
               const TensorView &dst, const TensorView &winners = {}, const Context &context = {}) const;

private:
    GatherReduceInfo _info;
};
}}} // namespace arm_compute::sheaf::op
