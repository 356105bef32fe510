#include "tests/benchmark/Call.h"

#include <cstring>
#include <fp16.h>

using namespace arm_compute;

namespace bench {
namespace {
template <typename T>
void put(uint8_t *element, T value)
{
    std::memcpy(element, &value, sizeof(value));
}

void store(uint8_t *element, DataType type, size_t size, double value)
{
    const auto single = static_cast<float>(value);
    switch (type)
    {
    case DataType::F64: return put(element, value);
    case DataType::F32: return put(element, single);
    case DataType::F16: return put(element, fp16_ieee_from_fp32_value(single));
    case DataType::BFLOAT16: return put(element, static_cast<uint16_t>(fp32_to_bits(single) >> 16));
    default: const auto whole = static_cast<int64_t>(value); std::memcpy(element, &whole, size); // The low bytes.
    }
}

Call make(Operator op, Operand src, Operand indices, int axis)
{
    return {op, std::move(src), std::move(indices), axis};
}
} // namespace

TensorInfo Operand::info() const
{
    return {TensorShape::from_row_major(shape), 1, type};
}

void Operand::fill(const ITensorInfo &layout, uint8_t *buffer) const
{
    Rng           rng(1);
    const Pattern next  = pattern; // A pattern may have state.
    const size_t  width = layout.dimension(0);
    const size_t  size  = layout.element_size();
    const size_t  rows  = layout.tensor_shape().total_size_upper(1);
    for (size_t row = 0; row < rows; ++row, buffer += layout.strides_in_bytes()[1])
    {
        for (size_t column = 0; column < width; ++column)
            store(buffer + column * size, type, size, next(row * width + column, rng));
    }
}

Operand Call::updates() const
{
    std::vector<size_t> shape = indices.shape;
    if (op == Operator::ScatterND)
    {
        shape.pop_back();
        shape.insert(shape.end(), src.shape.begin() + indices.shape.back(), src.shape.end());
    }
    // Products of ones stay clear of infinities and denormals.
    return {src.type, shape, function == ScatterFunction::Mul ? constant(1) : uniform(101)};
}

Call gather(Operand src, Operand indices, int axis, int batch_dims)
{
    return make(Operator::Gather, std::move(src), std::move(indices), axis).with(&Call::batch_dims, batch_dims);
}

Call gather_elements(Operand src, Operand indices, int axis)
{
    return make(Operator::GatherElements, std::move(src), std::move(indices), axis);
}

Call gather_nd(Operand src, Operand indices)
{
    return make(Operator::GatherND, std::move(src), std::move(indices), 0);
}

Call scatter_elements(Operand src, Operand indices, int axis, ScatterFunction function)
{
    return make(Operator::ScatterElements, std::move(src), std::move(indices), axis).with(&Call::function, function);
}

Call scatter_nd(Operand src, Operand indices, ScatterFunction function)
{
    return make(Operator::ScatterND, std::move(src), std::move(indices), 0).with(&Call::function, function);
}

Call top_k(Operand src, int64_t k, int axis)
{
    return make(Operator::TopK, std::move(src), {}, axis).with(&Call::k, k);
}
} // namespace bench
