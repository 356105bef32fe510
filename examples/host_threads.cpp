// A host runtime lends its threads and its memory to a call whose output it has yet to allocate.
#include "arm_compute/op/Operators.h"

#include <atomic>
#include <iostream>
#include <thread>
#include <vector>

using namespace arm_compute;
using op::view;

/// Stands in for the host's pool, which would keep its threads.
struct Pool
{
    void parallel_for(size_t tasks, op::Context::Task task, void *state) const
    {
        std::atomic<size_t>      next{0};
        std::vector<std::thread> threads(size);
        for (std::thread &thread : threads)
        {
            thread = std::thread(
                [&]
                {
                    for (size_t number = next++; number < tasks; number = next++)
                        task(state, number);
                });
        }
        for (std::thread &thread : threads)
            thread.join();
    }

    unsigned int size = 4;
};

int main()
{
    // The mean of the points in each voxel. Every feature of point p is p.
    constexpr size_t     points = 20000, voxels = 1000, features = 32;
    std::vector<float>   cloud, empty(voxels * features);
    std::vector<int32_t> voxel_of;
    for (size_t point = 0; point < points; ++point)
    {
        cloud.insert(cloud.end(), features, static_cast<float>(point));
        voxel_of.push_back(static_cast<int32_t>(point % voxels));
    }
    const auto src = view(empty.data(), {voxels, features}), updates = view(cloud.data(), {points, features});
    const auto indices = view(voxel_of.data(), {points});
    Pool       pool;

    const op::ScatterSlices mean(ScatterSlicesInfo(/*axis=*/0).function(ScatterFunction::Mean).include_self(false));
    op::TensorView          dst;
    mean.infer(src, updates, indices, dst).throw_if_error();
    std::vector<float> means(static_cast<size_t>(dst.shape[0] * dst.shape[1]));
    dst.data = means.data();

    op::Context context;
    context.host         = &pool;
    context.workers      = pool.size;
    context.parallel_for = [](void *host, size_t tasks, op::Context::Task task, void *state)
    { static_cast<Pool *>(host)->parallel_for(tasks, task, state); };
    mean.workspace_bytes(src, updates, indices, dst, context.workers, context.workspace_bytes).throw_if_error();
    std::vector<char> workspace(context.workspace_bytes);
    context.workspace = workspace.data();

    mean.run(src, updates, indices, dst, context).throw_if_error();
    std::cout << "first and last mean: " << means.front() << ' ' << means.back() << '\n';
    return means.front() == 9500 && means.back() == 10499 ? 0 : 1;
}
