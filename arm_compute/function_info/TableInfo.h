/// \file
/// Tables whose rows are decoded on their way, and the options of the two operators that read them.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/function_info/ScatterInfo.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {
/// How a row holds its values. Any table but a Plain one is a rank-2 U8 tensor, with one packed row to a row.
/// Values are worked out in F32, and any bytes are safe to decode.
enum class TableFormat : uint8_t
{
    Plain, ///< F32, F16 or BFLOAT16 elements.

    // GGUF's blocks, with the values that ggml gives them.
    Q4_0,
    Q4_1,
    Q5_0,
    Q5_1,
    Q8_0,
    Q2_K,
    Q3_K,
    Q4_K,
    Q5_K,
    Q6_K,

    // FBGEMM's rows, whose value is `code * scale + bias`.
    Rowwise8, ///< Bytes, then a scale and a bias in F32.
    Rowwise4, ///< Nibbles, the low one first, then a scale and a bias in F16.

    // Codes alone, whose value is `(code - zero) * scale`. These take a tensor of scales.
    U8,
    S8, ///< Its table and zero points may have type S8 too.
    U4, ///< The low nibble comes first.
    S4
};

/// "plain", "q4_0", "rowwise8", "u4" and so on. Null for a number past the last format.
SHEAF_API const char *string_from_table_format(TableFormat format);

/// The tensors of a table, or their infos: `&table` for most formats, and `{&codes, &scales}` or
/// `{&codes, &scales, &zero_points}` for U8, S8, U4 and S4.
template <typename Tensor>
struct TableTensors
{
    TableTensors(const Tensor *rows, const Tensor *block_scales = nullptr, const Tensor *block_zero_points = nullptr)
        : data(rows), scales(block_scales), zero_points(block_zero_points)
    {}

    const Tensor *data;
    const Tensor *scales;      ///< F32 or F16. Each row of the table has a row of ceil(width / block_size).
    const Tensor *zero_points; ///< One for each scale, packed like the codes, each row padded to a byte.
};

/// What GatherDequantize and GatherReduce have in common.
template <typename Info>
class TableOptions : public IndexOptions<Info>
{
public:
    /// The default is TableFormat::Plain.
    Info &format(TableFormat value) SHEAF_LIFETIMEBOUND
    {
        _format = value;
        return static_cast<Info &>(*this);
    }
    TableFormat format() const { return _format; }

    /// How many values of a row share one element of the scales. The default, 0, is the whole row.
    Info &block_size(int64_t values) SHEAF_LIFETIMEBOUND
    {
        _block_size = values;
        return static_cast<Info &>(*this);
    }
    int64_t block_size() const { return _block_size; }

    /// The code that means 0, for a table with scales but without a tensor of zero points. The default is 0.
    Info &zero_point(int64_t code) SHEAF_LIFETIMEBOUND
    {
        _zero_point = code;
        return static_cast<Info &>(*this);
    }
    int64_t zero_point() const { return _zero_point; }

    /// F32, F16 or BFLOAT16, to which a result is rounded once. The default, UNKNOWN, takes the type of dst. If dst has
    /// none yet, it gets that of a Plain table, or else F32.
    Info &output_type(DataType type) SHEAF_LIFETIMEBOUND
    {
        _output_type = type;
        return static_cast<Info &>(*this);
    }
    DataType output_type() const { return _output_type; }

private:
    TableFormat _format      = TableFormat::Plain;
    int64_t     _block_size  = 0;
    int64_t     _zero_point  = 0;
    DataType    _output_type = DataType::UNKNOWN;
};

/// Options of GatherDequantize, such as `GatherDequantizeInfo(TableFormat::U4).block_size(32).zero_point(8)`.
class GatherDequantizeInfo : public TableOptions<GatherDequantizeInfo>
{
public:
    explicit GatherDequantizeInfo(TableFormat table_format) { format(table_format); }
};

/// How GatherReduce's picks fall into segments.
enum class SegmentForm : uint8_t
{
    Rows,    ///< Each row of rank-2 indices is a segment, and there is no tensor of segments.
    Offsets, ///< Segment s has the picks from segments[s] up to segments[s + 1]. They rise from 0 to the number of
             ///< picks.
    Ids      ///< Pick e belongs to segment segments[e]. The ids may come in any order.
};

/// Options of GatherReduce, such as `GatherReduceInfo(ScatterFunction::Mean).by_offsets()`.
class GatherReduceInfo : public TableOptions<GatherReduceInfo>
{
public:
    explicit GatherReduceInfo(ScatterFunction reduction = ScatterFunction::Add) : _function(reduction) {}

    /// Add, Mean, Max or Min.
    GatherReduceInfo &function(ScatterFunction value) SHEAF_LIFETIMEBOUND
    {
        _function = value;
        return *this;
    }
    ScatterFunction function() const { return _function; }

    /// Says that the tensor of segments holds offsets.
    GatherReduceInfo &by_offsets() SHEAF_LIFETIMEBOUND
    {
        _segments = SegmentForm::Offsets;
        return *this;
    }

    /// Says that it holds ids, from 0 to `count` - 1.
    GatherReduceInfo &by_ids(int64_t count) SHEAF_LIFETIMEBOUND
    {
        _segments      = SegmentForm::Ids;
        _segment_count = count;
        return *this;
    }

    /// The default is SegmentForm::Rows.
    SegmentForm segments() const { return _segments; }
    int64_t     segment_count() const { return _segment_count; }

private:
    ScatterFunction _function;
    SegmentForm     _segments      = SegmentForm::Rows;
    int64_t         _segment_count = 0;
};
}} // namespace arm_compute::sheaf
