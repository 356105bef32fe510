#include "arm_compute/core/CL/CLDevices.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "tests/benchmark/CallJob.h"

using arm_compute::CLScheduler;

namespace bench {
namespace {
struct OpenCL
{
    using Tensor           = arm_compute::CLTensor;
    using AnyTensor        = arm_compute::ICLTensor;
    using Gather           = arm_compute::CLGather;
    using GatherElements   = arm_compute::CLGatherElements;
    using GatherND         = arm_compute::CLGatherND;
    using ScatterElements  = arm_compute::CLScatterElements;
    using ScatterND        = arm_compute::CLScatterND;
    using TopK             = arm_compute::CLTopK;
    using GatherDequantize = arm_compute::CLGatherDequantize;
    using GatherReduce     = arm_compute::CLGatherReduce;

    static void start() { CLScheduler::get().default_init(); }

    static void fill(Tensor &tensor, const Operand &operand)
    {
        tensor.map();
        operand.fill(*tensor.info(), tensor.buffer());
        tensor.unmap();
    }

    static void copy(const Tensor &from, Tensor &to, size_t size)
    {
        const cl_int error = CLScheduler::get().queue().enqueueCopyBuffer(from.cl_buffer(), to.cl_buffer(), 0, 0, size);
        if (error != CL_SUCCESS)
            arm_compute::throw_error("clEnqueueCopyBuffer failed with error " + std::to_string(error));
    }

    static void finish() { CLScheduler::get().sync(); }
};
} // namespace

std::vector<Target> opencl_targets()
{
    if (!arm_compute::opencl_is_available())
        return {};
    return {make_target<OpenCL>("cl")};
}
} // namespace bench
