// One gather reads a sub-tensor of borrowed memory, through indices that are broadcast with a stride of 0.

#include "arm_compute/runtime/NEON/functions/NEGatherElements.h"
#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"

#include <array>
#include <cstdio>

using namespace arm_compute;

int main()
{
    std::array<float, 12>  values{0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 22, 23};
    std::array<int32_t, 2> rows{2, 0};

    // Borrow an array of 3 rows and 4 columns, and view its columns 1 and 2.
    Tensor table;
    table.allocator()->init(TensorInfo(TensorShape::from_row_major({3, 4}), 1, DataType::F32));
    table.allocator()->import_memory(values.data()).throw_if_error();
    SubTensor middle(&table, TensorShape::from_row_major({3, 2}), Coordinates(1, 0));

    // Repeat each index along its row, at no cost in memory. Strides are in bytes, innermost first.
    TensorInfo repeated;
    repeated.init(TensorShape::from_row_major({2, 2}), 1, DataType::S32, Strides(0, sizeof(int32_t)));
    Tensor indices;
    indices.allocator()->init(repeated);
    indices.allocator()->import_memory(rows.data()).throw_if_error();

    Tensor           output;
    NEGatherElements gather;
    gather.configure(&middle, &indices, &output, GatherElementsInfo(0).row_major());
    output.allocator()->allocate();
    gather.run();

    const auto at = [&](int x, int y) { return *reinterpret_cast<float *>(output.ptr_to_element(Coordinates(x, y))); };
    std::printf("%g %g\n%g %g\n", at(0, 0), at(1, 0), at(0, 1), at(1, 1));
    return at(0, 0) == 21 && at(1, 0) == 22 && at(0, 1) == 1 && at(1, 1) == 2 ? 0 : 1;
}
