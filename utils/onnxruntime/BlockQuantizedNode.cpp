// GatherBlockQuantized, which is GatherDequantize where it picks whole rows of a matrix with blocks along its rows.

#include "arm_compute/op/Tables.h"
#include "utils/onnxruntime/Node.h"

namespace sheaf_onnxruntime {
namespace {

// By number, since headers before release 1.19 lack their names.
constexpr int uint4_type = 21, int4_type = 22;

class BlockQuantizedNode final : public Node
{
public:
    explicit BlockQuantizedNode(const NodeInfo &info)
        : Node(info), _gather_axis(info.integer("gather_axis")), _quantize_axis(info.integer("quantize_axis")),
          _bits(info.integer("bits"))
    {
        built_in().status().throw_if_error(); // It has checked the attributes.
        const int  type = info.input_type(0);
        const bool has_zero_points =
            info.input_count() > 3 && info.input_type(3) != ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
        const auto serve = [&](TableFormat format, int default_zero)
        {
            _op.emplace(GatherDequantizeInfo(format)
                            .block_size(info.integer("block_size"))
                            .zero_point(has_zero_points ? 0 : default_zero));
        };
        if (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8)
        {
            _codes_per_element = 8 / _bits;
            if (_bits == 4 || _bits == 8)
                serve(_bits == 4 ? TableFormat::U4 : TableFormat::U8, 1 << (_bits - 1));
        }
        else if (type == uint4_type || type == int4_type)
        {
            _elements_per_byte = 2;
            serve(type == uint4_type ? TableFormat::U4 : TableFormat::S4, 0);
        }
    }

private:
    Shape output_shape(const Call &call) const override
    {
        const Shape &data = call.inputs[0].shape, &indices = call.inputs[1].shape;
        const Shape  picked = data.with(resolve_axis(_gather_axis, data), indices.begin(), indices.end());
        if (_codes_per_element == 1)
            return Shape(picked);
        if (picked.rank() == 0)
            refuse("packed data needs an axis besides gather_axis");
        const int64_t width = picked[picked.rank() - 1] * _codes_per_element;
        return picked.with(picked.rank() - 1, &width, &width + 1);
    }

    Status run(Call &call) const override
    {
        const auto &[data, indices, scales, zero_points] = call.inputs;
        const Value &dst                                 = call.outputs[0];
        if (!_op || dst.type == DataType::BFLOAT16)
            return decline("no such format");
        if (data.shape.rank() != 2 || resolve_axis(_gather_axis, data.shape) != 0 ||
            resolve_axis(_quantize_axis, data.shape) != 1 || scales.shape.rank() != 2 || dst.shape.rank() > MAX_DIMS)
            return decline("it does not pick rows of a matrix with blocks along its rows");
        // Some releases run the zero points of two rows together even in uint8, whose shape pads each row.
        const bool has_odd_zero_points = zero_points.handle != nullptr && _bits == 4 && scales.shape[1] % 2 != 0;
        if (!has_rows_of_bytes(data) || has_odd_zero_points ||
            (zero_points.handle != nullptr && !has_rows_of_bytes(zero_points)))
            return decline("two rows share a byte");
        const op::TableView table(bytes_of(data), scales.view(),
                                  zero_points.handle != nullptr ? bytes_of(zero_points) : op::TensorView());
        return _op->run(table, indices.view(), dst.view(), call.threads.context());
    }

    bool has_rows_of_bytes(const Value &codes) const
    {
        return codes.shape.rank() == 2 && codes.shape[1] % _elements_per_byte == 0;
    }

    op::TensorView bytes_of(const Value &codes) const
    {
        return op::view(codes.data(), DataType::U8, {codes.shape[0], codes.shape[1] / _elements_per_byte});
    }

    int _gather_axis;
    int _quantize_axis;
    int _bits;
    // A shape counts the bytes of uint8 data, but the nibbles of int4 and uint4.
    int                                 _codes_per_element = 1;
    int                                 _elements_per_byte = 1;
    std::optional<op::GatherDequantize> _op;
};

} // namespace

std::unique_ptr<Node> make_gather_block_quantized(const NodeInfo &info)
{
    return std::make_unique<BlockQuantizedNode>(info);
}

} // namespace sheaf_onnxruntime
