// Sheaf inside an application that has its own OpenCL context, queue and buffers.
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"

#include <iostream>
#include <vector>

using namespace arm_compute;

namespace {
bool add_into_bins(const cl::Device &device)
{
    const cl::Context      context(device);
    const cl::CommandQueue queue(context, device);
    std::vector<float>     sums      = {0, 0, 0};
    std::vector<float>     weights   = {1, 2, 4, 8};
    std::vector<int32_t>   positions = {2, 0, 2, -1};
    const cl::Buffer       sum_buffer(context, CL_MEM_COPY_HOST_PTR, sums.size() * sizeof(float), sums.data());
    const cl::Buffer       weight_buffer(queue, weights.begin(), weights.end(), /*readOnly=*/true);
    cl::Buffer             position_buffer(queue, positions.begin(), positions.end(), /*readOnly=*/true);

    CLScheduler::get().init(context, queue, device);
    CLTensor bins, updates, indices;
    bins.allocator()->init(TensorInfo(TensorShape(3), 1, DataType::F32));
    updates.allocator()->init(TensorInfo(TensorShape(4), 1, DataType::F32));
    indices.allocator()->init(TensorInfo(TensorShape(4), 1, DataType::S32));
    bins.allocator()->import_memory(sum_buffer).throw_if_error();
    updates.allocator()->import_memory(weight_buffer).throw_if_error();
    indices.allocator()->import_memory(position_buffer).throw_if_error();

    CLScatterElements scatter;
    scatter.configure(&bins, &updates, &indices, &bins, ScatterElementsInfo().function(ScatterFunction::Add));
    scatter.run();
    cl::copy(queue, sum_buffer, sums.begin(), sums.end());
    scatter.check().throw_if_error();
    std::cout << sums[0] << ' ' << sums[1] << ' ' << sums[2] << '\n';

    // The application's own reads do not see a bad index: check() does. A scatter in place has then changed nothing.
    positions[1] = 3;
    cl::copy(queue, positions.begin(), positions.end(), position_buffer);
    scatter.run();
    const Status status = scatter.check();
    std::cout << status.error_description() << '\n';
    cl::copy(queue, sum_buffer, sums.begin(), sums.end());
    return !status && sums == std::vector<float>{2, 0, 13};
}
} // namespace

int main()
{
    try
    {
        if (opencl_is_available())
            return add_into_bins(cl::Device::getDefault()) ? 0 : 1;
        std::cerr << "There is no OpenCL device\n";
    }
    catch (const std::exception &error)
    {
        std::cerr << error.what() << '\n';
    }
    return 1;
}
