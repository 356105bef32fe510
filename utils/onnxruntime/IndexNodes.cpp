// The gathers and the scatters.

#include "arm_compute/op/Gather.h"
#include "arm_compute/op/Scatter.h"
#include "utils/onnxruntime/Node.h"

#include <algorithm>
#include <cstring>

namespace sheaf_onnxruntime {
namespace {

class IndexNode : public Node
{
protected:
    using Node::Node;

    template <typename Op, typename... Values>
    [[gnu::noinline]] static Status run_on(Call &call, const Op &op, const Values &...values)
    {
        if (((values.shape.rank() > MAX_DIMS) || ...))
            return decline("a rank above 8");
        // A workspace only speeds up calls with many indices, and asking for its size plans the call once more.
        constexpr int64_t many_indices = 4096;
        if (call.inputs[1].shape.elements() < many_indices)
            return op.run(values.view()..., call.threads.context());
        return call.run(op, values.view()...);
    }
};

[[gnu::hot]] void copy_rows(uint8_t *to, const uint8_t *const *from, int64_t rows, int64_t bytes)
{
    // The head of a coming row starts its page walk and its stream. The hardware fetches the rest.
    constexpr int64_t ahead = 2, line = 64;
    const int64_t     head = std::min(bytes, 4 * line);
    for (int64_t row = 0; row < rows; ++row, to += bytes)
    {
        for (int64_t at = 0; row + ahead < rows && at < head; at += line)
            __builtin_prefetch(from[row + ahead] + at);
        std::memcpy(to, from[row], size_t(bytes));
    }
}

class GatherNode final : public IndexNode
{
public:
    explicit GatherNode(const NodeInfo &info) : IndexNode(info), _axis(info.integer("axis")), _op(_axis)
    {
        if (const DataType type = data_type_of(info.input_type(0)); type != DataType::UNKNOWN)
            _element_bytes = static_cast<int64_t>(data_size_from_type(type));
    }

private:
    [[gnu::hot]] Shape output_shape(const Call &call) const override
    {
        const Shape &data = call.inputs[0].shape, &indices = call.inputs[1].shape;
        return data.with(resolve_axis(_axis, data), indices.begin(), indices.end());
    }

    [[gnu::hot]] Status run(Call &call) const override
    {
        return copy_few(call) ? Status() : run_on(call, _op, call.inputs[0], call.inputs[1], call.outputs[0]);
    }

    /// In a model, the code that plans a call is seldom in cache, and takes some 10 microseconds to fetch. The rows of
    /// a few hundred tokens do not repay that. Returns false for any larger call, and for a bad index.
    [[gnu::hot]] bool copy_few(Call &call) const
    {
        constexpr int64_t most_rows = 512, most_bytes = 1 << 20;

        const Value  &data = call.inputs[0], &indices = call.inputs[1];
        const size_t  axis   = resolve_axis(_axis, data.shape);
        const int64_t slices = data.shape.product(0, axis), length = data.shape[axis], picks = indices.shape.elements();
        const int64_t rows  = slices * picks;
        const int64_t bytes = data.shape.product(axis + 1, data.shape.rank()) * _element_bytes;
        if (rows > most_rows || rows * bytes > most_bytes || rows * bytes == 0)
            return false;

        const auto    *table = static_cast<const uint8_t *>(data.data());
        const Indices  list(indices);
        const uint8_t *from[most_rows];
        for (int64_t pick = 0; pick < picks; ++pick)
        {
            const int64_t row = list[pick] + (list[pick] < 0 ? length : 0);
            if (row < 0 || row >= length)
                return false;
            for (int64_t slice = 0; slice < slices; ++slice)
                from[slice * picks + pick] = table + (slice * length + row) * bytes;
        }

        auto *const to = static_cast<uint8_t *>(call.outputs[0].data());
        call.threads.share(rows, /*cost=*/bytes, [&](int64_t begin, int64_t end)
                           { copy_rows(to + begin * bytes, from + begin, end - begin, bytes); });
        return true;
    }

    int        _axis;
    int64_t    _element_bytes = 0;
    op::Gather _op;
};

class GatherElementsNode final : public IndexNode
{
public:
    explicit GatherElementsNode(const NodeInfo &info) : IndexNode(info), _op(info.integer("axis")) {}

private:
    Shape output_shape(const Call &call) const override { return call.inputs[1].shape; }

    Status run(Call &call) const override { return run_on(call, _op, call.inputs[0], call.inputs[1], call.outputs[0]); }

    op::GatherElements _op;
};

class GatherNDNode final : public IndexNode
{
public:
    explicit GatherNDNode(const NodeInfo &info)
        : IndexNode(info), _batch_dims(info.integer("batch_dims")), _op(GatherNDInfo().batch_dims(_batch_dims))
    {}

private:
    Shape output_shape(const Call &call) const override
    {
        const Shape &data = call.inputs[0].shape, &indices = call.inputs[1].shape;
        if (_batch_dims < 0 || indices.rank() <= size_t(_batch_dims))
            refuse("batch_dims is " + std::to_string(_batch_dims) + ", but the indices have rank " +
                   std::to_string(indices.rank()));
        const size_t addressed = size_t(_batch_dims) + size_t(indices[indices.rank() - 1]);
        if (addressed > data.rank())
            refuse("the batch and a tuple address " + std::to_string(addressed) +
                   " dimensions, but the data has rank " + std::to_string(data.rank()));
        return Shape().append(indices.begin(), indices.end() - 1).append(data.begin() + addressed, data.end());
    }

    Status run(Call &call) const override
    {
        // ONNX forbids this, but the runtime accepts it. A refusal by op::GatherND would take microseconds.
        const Shape &data = call.inputs[0].shape, &indices = call.inputs[1].shape;
        if (!std::equal(data.begin(), data.begin() + _batch_dims, indices.begin()))
            return decline("GatherND: the data and the indices differ in a batch dimension");
        return run_on(call, _op, call.inputs[0], call.inputs[1], call.outputs[0]);
    }

    int          _batch_dims;
    op::GatherND _op;
};

std::optional<ScatterFunction> reduction_of(const NodeInfo &info)
{
    const std::string name = info.reduction().value_or("none");
    if (name == "none")
        return ScatterFunction::Update;
    if (name == "add") // Booleans must stay 0 or 1: their sum is "or".
        return info.input_type(0) == ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL ? ScatterFunction::Max : ScatterFunction::Add;
    if (name == "mul")
        return ScatterFunction::Mul;
    if (name == "max")
        return ScatterFunction::Max;
    if (name == "min")
        return ScatterFunction::Min;
    return std::nullopt;
}

template <typename Info>
class ScatterNode final : public IndexNode
{
public:
    ScatterNode(const NodeInfo &info, Info options) : IndexNode(info)
    {
        if (const auto function = reduction_of(info))
            _op.emplace(options.function(*function));
    }

private:
    Shape output_shape(const Call &call) const override { return call.inputs[0].shape; }

    Status run(Call &call) const override
    {
        if (!_op)
            return decline("an unknown reduction");
        return run_on(call, *_op, call.inputs[0], call.inputs[2], call.inputs[1], call.outputs[0]);
    }

    std::optional<op::BasicScatter<Info>> _op;
};

} // namespace

std::unique_ptr<Node> make_gather(const NodeInfo &info)
{
    return std::make_unique<GatherNode>(info);
}

std::unique_ptr<Node> make_gather_elements(const NodeInfo &info)
{
    return std::make_unique<GatherElementsNode>(info);
}

std::unique_ptr<Node> make_gather_nd(const NodeInfo &info)
{
    return std::make_unique<GatherNDNode>(info);
}

std::unique_ptr<Node> make_scatter_elements(const NodeInfo &info)
{
    return std::make_unique<ScatterNode<ScatterElementsInfo>>(info, ScatterElementsInfo(info.integer("axis")));
}

std::unique_ptr<Node> make_scatter_nd(const NodeInfo &info)
{
    return std::make_unique<ScatterNode<ScatterNDInfo>>(info, ScatterNDInfo());
}

} // namespace sheaf_onnxruntime
