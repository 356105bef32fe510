// How a call fails: validate() before there is memory, run() on a bad index, and a policy that forgives it.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/Support.h"

using namespace arm_compute;

int main()
{
    Tensor src     = floats({3}, {10, 20, 30});
    Tensor indices = ints({4}, {0, -1, 4, -5});
    Tensor dst;

    const Status status = NEGather::validate(src.info(), indices.info(), dst.info(), GatherInfo(/*axis=*/1));
    if (!status)
        std::cout << status.error_description() << '\n';

    NEGather gather;
    gather.configure(&src, &indices, &dst, GatherInfo());
    dst.allocator()->allocate();
    bool threw = false;
    try
    {
        gather.run();
    }
    catch (const std::runtime_error &error)
    {
        std::cout << error.what() << '\n';
        threw = true;
    }

    const auto run_with = [&](OutOfRange policy) -> const Tensor &
    {
        gather.configure(&src, &indices, &dst, GatherInfo().out_of_range(policy));
        gather.run();
        return dst;
    };
    expect("Ignore", run_with(OutOfRange::Ignore), {4}, {10, 30, 0, 0});
    expect("Clamp", run_with(OutOfRange::Clamp), {4}, {10, 30, 30, 10});
    expect("Wrap", run_with(OutOfRange::Wrap), {4}, {10, 30, 20, 20});
    return !status && threw ? 0 : 1;
}
