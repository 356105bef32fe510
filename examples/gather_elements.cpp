// GatherElements: each sample's scores for its own two labels.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor scores = floats({2, 3}, {10, 11, 12, 20, 21, 22});
    Tensor labels = ints({2, 2}, {2, 0, 1, 1});
    Tensor picked;

    NEGatherElements gather;
    gather.configure(&scores, &labels, &picked, GatherElementsInfo(/*axis=*/1).row_major());
    picked.allocator()->allocate();
    gather.run();
    expect("picked", picked, {2, 2}, {12, 10, 21, 21});
}
