#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Tensor.h"

#include <cstdio>
#include <cstring>
#include <exception>

using namespace arm_compute;

namespace {

void fill(Tensor &tensor, DataType type, const void *values, size_t count)
{
    tensor.allocator()->init(TensorInfo(TensorShape(count), 1, type));
    tensor.allocator()->allocate();
    std::memcpy(tensor.buffer(), values, tensor.info()->total_size());
}

} // namespace

int main()
{
    const int32_t positions[] = {4, 3, 2, 0, 1};
    Tensor        letters, indices, word;
    fill(letters, DataType::U8, "afehs", 5);
    fill(indices, DataType::S32, positions, 5);

    NEGather gather;
    gather.configure(&letters, &indices, &word, GatherInfo(0));
    word.allocator()->allocate();
    gather.run();
    std::printf("%.5s\n", reinterpret_cast<const char *>(word.buffer()));

    // An exception has to cross from the library into the program.
    try
    {
        NEGather().run();
    }
    catch (const std::exception &)
    {
        std::puts("caught");
    }
}
