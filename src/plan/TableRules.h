/// \file
/// The rules of GatherDequantize and GatherReduce, for inputs that may be only partly known.
#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "src/plan/Lowering.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
inline Reporter reporter_of(const GatherDequantizeInfo &info)
{
    return {"GatherDequantize", info.is_row_major()};
}

inline Reporter reporter_of(const GatherReduceInfo &info)
{
    return {"GatherReduce", info.is_row_major()};
}

/// A table as rows of values.
struct DecodedTable
{
    int     format; ///< See rules/Formats.h.
    int64_t rows;
    int64_t width;
    int64_t block_size; ///< The values that share an element of the scales. At most the width.
    int     zero_point; ///< As a code: see code_of_zero().
};

struct InferredLookup
{
    DecodedTable table;
    TypedShape   dst;
};

/// Null stands for an operand that is left out. `dst_type` may be unknown.
InferredLookup infer(const Reporter &report, const TableTensors<TypedShape> &table, const TypedShape &indices,
                     DataType dst_type, const GatherDequantizeInfo &info);
InferredLookup infer(const Reporter &report, const TableTensors<TypedShape> &table, const TypedShape *indices,
                     const TypedShape *segments, const TypedShape *weights, DataType dst_type, bool has_winners,
                     const GatherReduceInfo &info);
}}} // namespace arm_compute::sheaf::plan
