#pragma once

#include "arm_compute/op/TopK.h"
#include "utils/onnxruntime/Node.h"

namespace sheaf_onnxruntime {

/// A tensor of any rank, seen as [outer, length, inner] around one axis.
struct Rows
{
    Rows(const Shape &shape, size_t axis)
        : outer(shape.product(0, axis)), length(shape[axis]), inner(shape.product(axis + 1, shape.rank()))
    {}

    op::TensorView view(void *data, DataType type, int64_t extent) const
    {
        return op::view(data, type, {outer, extent, inner});
    }

    /// The k best of each row of the call's first input. `values` may be null.
    Status select(Call &call, int64_t k, bool largest, void *values, void *indices) const
    {
        const Value &src = call.inputs[0];
        return call.run(op::TopK(TopKInfo(k, 1).largest(largest)), view(src.data(), src.type, length),
                        values == nullptr ? op::TensorView() : view(values, src.type, k),
                        view(indices, DataType::S64, k));
    }

    int64_t outer, length, inner;
};

} // namespace sheaf_onnxruntime
