// Compiled with Sheaf's headers, and without Arm Compute Library's.

#include "arm_compute/runtime/NEON/functions/NEGather.h"
#include "arm_compute/runtime/Tensor.h"

#include <cstdio>

using namespace arm_compute;

// The two files share only plain pointers: their Tensor classes are different types.
void relu_with_acl(float *values, size_t count);

int main()
{
    float   values[]    = {-1, 2, -3, 4};
    int32_t positions[] = {3, 2, 1};
    relu_with_acl(values, 4);

    Tensor src, indices, dst;
    src.allocator()->init(TensorInfo(TensorShape(4), 1, DataType::F32));
    indices.allocator()->init(TensorInfo(TensorShape(3), 1, DataType::S32));
    src.allocator()->import_memory(values).throw_if_error();
    indices.allocator()->import_memory(positions).throw_if_error();

    NEGather gather;
    gather.configure(&src, &indices, &dst, GatherInfo(0));
    dst.allocator()->allocate();
    gather.run();

    const auto *result = reinterpret_cast<const float *>(dst.buffer());
    std::printf("%g %g %g\n", result[0], result[1], result[2]);
}
