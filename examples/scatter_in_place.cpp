// ScatterND in place: a decoder writes new rows into its cache, at a cost that does not depend on the cache's size.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor cache = floats({4, 2}, {1, 1, 2, 2, 3, 3, 4, 4});
    Tensor rows  = floats({2, 2}, {70, 71, 80, 81});
    Tensor slots = ints({2, 1}, {3, 1});

    NEScatterND write;
    write.configure(&cache, &rows, &slots, &cache, ScatterNDInfo());
    write.run();
    expect("cache", cache, {4, 2}, {1, 1, 80, 81, 3, 3, 70, 71});
}
