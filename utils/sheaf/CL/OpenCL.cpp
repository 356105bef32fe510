#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "utils/sheaf/Invocation.h"

#include <iostream>

namespace command {
namespace {

struct OpenCL
{
    using Tensor           = arm_compute::CLTensor;
    using Operand          = arm_compute::ICLTensor;
    using Gather           = arm_compute::CLGather;
    using GatherElements   = arm_compute::CLGatherElements;
    using GatherND         = arm_compute::CLGatherND;
    using ScatterSlices    = arm_compute::CLScatterSlices;
    using ScatterElements  = arm_compute::CLScatterElements;
    using ScatterND        = arm_compute::CLScatterND;
    using TopK             = arm_compute::CLTopK;
    using GatherDequantize = arm_compute::CLGatherDequantize;
    using GatherReduce     = arm_compute::CLGatherReduce;

    static uint8_t *host_memory(Tensor &tensor)
    {
        tensor.map();
        return tensor.buffer();
    }
    static void return_memory(Tensor &tensor) { tensor.unmap(); }
    static void finish() { arm_compute::CLScheduler::get().sync(); }
};

} // namespace

void run_on_opencl(const Request &request)
{
    arm_compute::CLScheduler::get().default_init();
    Invocation<OpenCL>(request).run();
}

void print_opencl_info()
{
    const std::vector<arm_compute::CLDeviceInfo> devices = arm_compute::opencl_devices();
    if (devices.empty())
    {
        std::cout << "opencl devices: none, there is no OpenCL library, or no platform with a device\n";
        return;
    }
    std::cout << "opencl devices:\n";
    for (const arm_compute::CLDeviceInfo &device : devices)
        std::cout << "  " << device.number << ": " << device.name << " (" << (device.is_gpu ? "GPU, " : "")
                  << device.platform << ", " << device.version << ")\n";
    const size_t in_use = arm_compute::default_opencl_device().number;
    std::cout << "opencl device in use: " << in_use << '\n';
}

} // namespace command
