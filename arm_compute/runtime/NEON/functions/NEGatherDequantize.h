#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "arm_compute/runtime/NEON/INEFunction.h"

namespace arm_compute { inline namespace sheaf {
/// Looks up rows of a packed table and decodes them. INEFunction describes the calls.
///
/// With row-major shapes, `dst[i.., :] = decode(table[indices[i..]])`. An index that is ignored gives a row of zeros.
class SHEAF_API NEGatherDequantize : public INEFunction
{
public:
    NEGatherDequantize();

    void          configure(const TableTensors<ITensor> &table, const ITensor *indices, ITensor *dst,
                            const GatherDequantizeInfo &info);
    static Status validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices, const ITensorInfo *dst,
                           const GatherDequantizeInfo &info);
};
}} // namespace arm_compute::sheaf
