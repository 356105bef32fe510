// Runs Sheaf's kernels on an application's threads instead of Sheaf's pool.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/Tensor.h"

#include <algorithm>
#include <future>
#include <iostream>
#include <numeric>

using namespace arm_compute;

namespace {
/// std::async stands for the application's thread pool.
class AsyncScheduler final : public IScheduler
{
public:
    void         set_num_threads(unsigned int count) override { _threads = count == 0 ? num_threads_hint() : count; }
    unsigned int num_threads() const override { return _threads; }

    void schedule(ICPPKernel *kernel, const Hints &hints) override
    {
        ITensorPack none;
        schedule_op(kernel, hints, kernel->window(), none);
    }

    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override
    {
        schedule_common(kernel, hints, window, tensors); // Cuts the window, and calls run_workloads().
    }

    size_t pieces_run = 0;

private:
    void run_workloads(std::vector<Workload> &workloads) override
    {
        const auto run_share = [&](unsigned int thread)
        {
            const ThreadInfo info{static_cast<int>(thread), static_cast<int>(_threads), &cpu_info()};
            for (size_t piece = thread; piece < workloads.size(); piece += _threads)
                workloads[piece](info);
        };
        std::vector<std::future<void>> helpers;
        for (unsigned int thread = 1; thread < _threads; ++thread)
            helpers.push_back(std::async(std::launch::async, run_share, thread));
        run_share(0);
        for (std::future<void> &helper : helpers)
            helper.get();
        pieces_run += workloads.size();
    }

    unsigned int _threads = 1;
};
} // namespace

int main()
{
    const auto scheduler = std::make_shared<AsyncScheduler>();
    scheduler->set_num_threads(3);
    Scheduler::set(scheduler);

    // Reverses a million numbers, which is enough work to share out.
    std::vector<int32_t> numbers(1000000), backwards(numbers.size()), result(numbers.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    std::iota(backwards.rbegin(), backwards.rend(), 0);
    const auto wrap = [](std::vector<int32_t> &values)
    {
        Tensor tensor;
        tensor.allocator()->init(TensorInfo(TensorShape(values.size()), 1, DataType::S32));
        tensor.allocator()->import_memory(values.data()).throw_if_error();
        return tensor;
    };
    Tensor src = wrap(numbers), indices = wrap(backwards), dst = wrap(result);

    NEGather gather;
    gather.configure(&src, &indices, &dst, GatherInfo());
    gather.run();

    std::cout << result.front() << " ... " << result.back() << ", in " << scheduler->pieces_run
              << " pieces on our own threads\n";
    return result == backwards && scheduler->pieces_run > 1 ? 0 : 1;
}
