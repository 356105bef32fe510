/// \file
/// A validated GatherDequantize or GatherReduce, free of back ends and of strides.
#pragma once

#include "src/plan/IndexPlan.h"
#include "src/plan/TableRules.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// GatherDequantize. Its IndexPlan is a Gather of the decoded rows, so indices are checked and worded as there.
struct LookupPlan : IndexPlan
{
    /// The numbers of the operands. GatherDequantize has the first five.
    enum Operand : uint8_t
    {
        table_at,
        scales_at,
        zero_points_at,
        indices_at,
        dst_at,
        segments_at,
        weights_at,
        winners_at
    };

    DecodedTable table;

    size_t rows() const { return static_cast<size_t>(table.rows); }
    size_t width() const { return static_cast<size_t>(table.width); }
    size_t picks() const { return index_shape.total_size(); }

    static constexpr std::array<Parameter, 5> parameters()
    {
        return {{{"table", Role::Input},
                 {"scales", Role::Input},
                 {"zero_points", Role::Input},
                 {"indices", Role::Input},
                 {"dst", Role::Output}}};
    }
};

/// GatherReduce. Without indices, it is planned as if they counted the rows.
struct SegmentPlan : LookupPlan
{
    ScatterFunction function;
    SegmentForm     grouping;
    DataType        segment_type; ///< Of the offsets or ids.
    Output          winners;

    size_t segments() const { return dst.shape.extent(1); }

    /// The error for an offset that breaks the rule, after others that keep it.
    /// Values are widened to 64 bits, with their sign if their type has one.
    std::string bad_offset_message(uint64_t position, uint64_t offset) const;
    std::string bad_id_message(uint64_t position, uint64_t id) const;

    static constexpr std::array<Parameter, 8> parameters()
    {
        return {{{"table", Role::Input},
                 {"scales", Role::Input},
                 {"zero_points", Role::Input},
                 {"indices", Role::Input},
                 {"dst", Role::Output},
                 {"segments", Role::Input},
                 {"weights", Role::Input},
                 {"winners", Role::Output}}};
    }
};

// All of these throw a StatusError.

/// `tensors` are in the order of parameters(). The first two read only the inputs.
InferredLookup infer_dequantized(const TensorDesc *tensors, DataType dst_type, const GatherDequantizeInfo &info);
InferredLookup infer_reduced(const TensorDesc *tensors, DataType dst_type, bool has_winners,
                             const GatherReduceInfo &info);
LookupPlan     plan_gather_dequantize(const TensorDesc *tensors, const GatherDequantizeInfo &info);
SegmentPlan    plan_gather_reduce(const TensorDesc *tensors, const GatherReduceInfo &info);

/// The same from a function's arguments.
LookupPlan  plan_gather_dequantize(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                   const ITensorInfo *dst, const GatherDequantizeInfo &info);
SegmentPlan plan_gather_reduce(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                               const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                               const ITensorInfo *winners, const GatherReduceInfo &info);

template <typename Tensor>
TableTensors<ITensorInfo> infos_of(const TableTensors<Tensor> &table)
{
    return {info_of(table.data), info_of(table.scales), info_of(table.zero_points)};
}
}}} // namespace arm_compute::sheaf::plan
