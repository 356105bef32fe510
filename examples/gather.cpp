// Gather with indices of two dimensions: an embedding lookup for a batch of sentences.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor table  = floats({4, 2}, {0, 1, 10, 11, 20, 21, 30, 31});
    Tensor tokens = ints({2, 3}, {3, 0, 1, 2, 2, -1});
    Tensor embedded;

    NEGather gather;
    gather.configure(&table, &tokens, &embedded, GatherInfo(/*axis=*/0).row_major());
    embedded.allocator()->allocate();
    gather.run();
    expect("embedded", embedded, {2, 3, 2}, {30, 31, 0, 1, 10, 11, 20, 21, 20, 21, 30, 31});

    // Configure once, run often: each run reads the values that the tensors hold at that time.
    *reinterpret_cast<int32_t *>(tokens.ptr_to_element(Coordinates(0, 0))) = 1;
    gather.run();
    expect("with another first token", embedded, {2, 3, 2}, {10, 11, 0, 1, 10, 11, 20, 21, 20, 21, 30, 31});
}
