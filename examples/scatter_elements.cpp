// ScatterElements: the sum and the mean of the values in each group.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor start  = floats({3}, {100, 100, 100});
    Tensor values = floats({4}, {1, 2, 3, 6});
    Tensor groups = ints({4}, {0, 2, 0, 2});
    Tensor result;

    NEScatterElements scatter;
    scatter.configure(&start, &values, &groups, &result,
                      ScatterElementsInfo(/*axis=*/0).function(ScatterFunction::Add));
    result.allocator()->allocate();
    scatter.run();
    expect("sums", result, {3}, {104, 100, 108});

    const auto mean = ScatterElementsInfo(/*axis=*/0).function(ScatterFunction::Mean).include_self(false);
    scatter.configure(&start, &values, &groups, &result, mean);
    scatter.run();
    expect("means", result, {3}, {2, 100, 4});
}
