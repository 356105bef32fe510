/// \file
/// Output shapes and types from inputs that are only partly known, by the rules that validate() uses.
/// Each function refuses what is already certainly wrong, with validate()'s message, and then leaves its outputs
/// alone. Otherwise it keeps what is known, and answers "unknown" for the rest.
#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/PartialShape.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/function_info/GatherInfo.h"
#include "arm_compute/function_info/ScatterInfo.h"
#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/function_info/TopKInfo.h"

namespace arm_compute { inline namespace sheaf {
/// What a graph compiler knows of a tensor. By default that is nothing.
struct PartialInfo
{
    PartialShape shape;
    DataType     data_type = DataType::UNKNOWN;
};

SHEAF_API Status infer_gather(const PartialInfo &src, const PartialInfo &indices, PartialInfo &dst,
                              const GatherInfo &info);

SHEAF_API Status infer_gather_elements(const PartialInfo &src, const PartialInfo &indices, PartialInfo &dst,
                                       const GatherElementsInfo &info);

SHEAF_API Status infer_gather_nd(const PartialInfo &src, const PartialInfo &indices, PartialInfo &dst,
                                 const GatherNDInfo &info);

SHEAF_API Status infer_scatter_slices(const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
                                      PartialInfo &dst, const ScatterSlicesInfo &info);

SHEAF_API Status infer_scatter_elements(const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
                                        PartialInfo &dst, const ScatterElementsInfo &info);

SHEAF_API Status infer_scatter_nd(const PartialInfo &src, const PartialInfo &updates, const PartialInfo &indices,
                                  PartialInfo &dst, const ScatterNDInfo &info);

SHEAF_API Status infer_top_k(const PartialInfo &src, PartialInfo &values, PartialInfo &indices, const TopKInfo &info);

/// For a k that is known only at run time, as ONNX allows. The k of `info` is not read.
SHEAF_API Status infer_top_k_without_k(const PartialInfo &src, PartialInfo &values, PartialInfo &indices,
                                       const TopKInfo &info);

/// A null pointer is an operand that is left out. The type of dst is the info's output type, or else the default.
SHEAF_API Status infer_gather_dequantize(const TableTensors<PartialInfo> &table, const PartialInfo &indices,
                                         PartialInfo &dst, const GatherDequantizeInfo &info);

SHEAF_API Status infer_gather_reduce(const TableTensors<PartialInfo> &table, const PartialInfo *indices,
                                     const PartialInfo *segments, const PartialInfo *weights, PartialInfo &dst,
                                     PartialInfo *winners, const GatherReduceInfo &info);
}} // namespace arm_compute::sheaf
