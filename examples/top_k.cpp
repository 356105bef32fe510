// TopK: the two best experts for each token.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor scores = floats({2, 4}, {1, 9, 4, 7, 5, 2, 8, 5});
    Tensor best, experts;

    NETopK top_k;
    top_k.configure(&scores, &best, &experts, TopKInfo(/*k=*/2, /*axis=*/-1).row_major());
    best.allocator()->allocate();
    experts.allocator()->allocate();
    top_k.run();
    expect("best", best, {2, 2}, {9, 7, 8, 5});
    expect<int32_t>("experts", experts, {2, 2}, {1, 3, 2, 0});
}
