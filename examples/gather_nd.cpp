// GatherND: the channels of an image at three (y, x) points.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor image  = floats({2, 2, 2}, {0, 1, 10, 11, 100, 101, 110, 111});
    Tensor points = ints({3, 2}, {1, 0, 0, 1, 1, 1});
    Tensor pixels;

    NEGatherND gather;
    gather.configure(&image, &points, &pixels, GatherNDInfo());
    pixels.allocator()->allocate();
    gather.run();
    expect("pixels", pixels, {3, 2}, {100, 101, 10, 11, 110, 111});
}
