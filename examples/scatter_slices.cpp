#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor cache     = floats({2, 3, 2}, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}); // Heads, positions, features.
    Tensor keys      = floats({2, 1, 2}, {1, 2, 3, 4});
    Tensor positions = ints({1}, {2});

    NEScatterSlices write; // cache[:, positions] = keys
    write.configure(&cache, &keys, &positions, &cache, ScatterSlicesInfo(/*axis=*/1).row_major());
    write.run();
    expect("cache", cache, {2, 3, 2}, {0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 3, 4});
}
