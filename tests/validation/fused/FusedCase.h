#pragma once

#include "arm_compute/function_info/TableInfo.h"
#include "tests/validation/framework/Case.h"

namespace validation {

/// How many picks the segments have.
enum class Lengths : uint8_t
{
    Random,
    MostlyEmpty,
    OneHuge, ///< One segment has nearly all.
};

/// A GatherDequantize or a GatherReduce. Its Case is the Gather of the table's rows: `src` is {rows, values in a row},
/// `type` is that of a plain table or of the scales, and `updates_layout` serves every input that has no layout there.
struct FusedCase : Case
{
    TableFormat format          = TableFormat::Plain;
    int64_t     block_size      = 0;
    int64_t     zero_point      = 0;
    bool        has_zero_points = false;
    DataType    output_type     = DataType::F32;

    bool        reduces       = false;
    SegmentForm grouping      = SegmentForm::Rows;
    size_t      segment_count = 0;
    DataType    segment_type  = DataType::S64;
    Lengths     lengths       = Lengths::Random;
    bool        ids_ascend    = false;
    bool        has_indices   = true; ///< If not, `indices` is {rows}.
    bool        has_weights   = false;
    bool        has_winners   = false;

    size_t rows() const { return src[0]; }
    size_t width() const { return src[1]; }
    bool   has_scales() const { return format >= TableFormat::U8; }
    Shape  result_shape() const { return (reduces ? Shape{segment_count} : indices) + Shape{width()}; }
};

} // namespace validation
