#include "utils/onnxruntime/Rows.h"

namespace sheaf_onnxruntime {
namespace {

/// `sorted=0` allows any order, so the sorted one serves it too.
class TopKNode final : public Node
{
public:
    explicit TopKNode(const NodeInfo &info)
        : Node(info), _axis(info.integer("axis")), _largest(info.integer("largest") == 1)
    {
        if (info.input_type(0) == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16)
            log(ORT_LOGGING_LEVEL_WARNING, "Sheaf ranks F16 scores in " + info.title() +
                                               ", where the runtime may keep F32. For its order, take TopK out of "
                                               "sheaf.ops");
    }

private:
    Shape output_shape(const Call &call) const override
    {
        const Shape &data  = call.inputs[0].shape;
        const Value &count = call.inputs[1];
        const size_t axis  = resolve_axis(_axis, data);
        if (count.shape.rank() != 1 || count.shape[0] != 1)
            refuse("K must have the shape [1]");
        const auto *k = static_cast<const int64_t *>(count.data());
        if (*k < 0 || *k > data[axis])
            refuse("K is " + std::to_string(*k) + ", but must be from 0 to " + std::to_string(data[axis]));
        return data.with(axis, k, k + 1);
    }

    Status run(Call &call) const override
    {
        const auto &[values, indices] = call.outputs;
        const size_t axis             = resolve_axis(_axis, values.shape);
        return Rows(call.inputs[0].shape, axis)
            .select(call, values.shape[axis], _largest, values.data(), indices.data());
    }

    int  _axis;
    bool _largest;
};

} // namespace

std::unique_ptr<Node> make_top_k(const NodeInfo &info)
{
    return std::make_unique<TopKNode>(info);
}

} // namespace sheaf_onnxruntime
