// What the examples share: small tensors from lists, and a check of their results.
#pragma once

#include "arm_compute/runtime/Tensor.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <vector>

/// A dense tensor that holds `values`. The shape is row-major: outermost first, as NumPy writes it.
template <typename T>
arm_compute::Tensor make_tensor(arm_compute::DataType type, const std::vector<size_t> &shape,
                                const std::vector<T> &values)
{
    arm_compute::Tensor tensor;
    tensor.allocator()->init(arm_compute::TensorInfo(arm_compute::TensorShape::from_row_major(shape), 1, type));
    if (tensor.info()->total_size() != values.size() * sizeof(T))
        throw std::invalid_argument("The values do not fill the shape");
    tensor.allocator()->allocate();
    std::copy(values.begin(), values.end(), reinterpret_cast<T *>(tensor.buffer()));
    return tensor;
}

inline arm_compute::Tensor floats(const std::vector<size_t> &shape, const std::vector<float> &values)
{
    return make_tensor(arm_compute::DataType::F32, shape, values);
}

inline arm_compute::Tensor ints(const std::vector<size_t> &shape, const std::vector<int32_t> &values)
{
    return make_tensor(arm_compute::DataType::S32, shape, values);
}

/// Prints a dense tensor, and ends the program with a failure unless it has this row-major shape and these values.
template <typename T = float>
void expect(const char *name, const arm_compute::ITensor &tensor, const std::vector<size_t> &shape,
            const std::vector<T> &values)
{
    const arm_compute::TensorShape &actual = tensor.info()->tensor_shape();
    const auto                     *first  = reinterpret_cast<const T *>(tensor.buffer());
    std::cout << name << ":\n";
    for (size_t i = 0; i < actual.total_size(); ++i)
        std::cout << "  " << first[i] << ((i + 1) % actual.x() == 0 ? "\n" : "");
    if (actual.to_row_major() != shape || !std::equal(values.begin(), values.end(), first, first + actual.total_size()))
    {
        std::cerr << name << ": wrong result\n";
        std::exit(EXIT_FAILURE);
    }
}
