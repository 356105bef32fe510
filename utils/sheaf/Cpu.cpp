#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/SystemInfo.h"
#include "arm_compute/runtime/Tensor.h"
#include "utils/sheaf/Invocation.h"

#include <iostream>

namespace command {
namespace {

struct Cpu
{
    using Tensor           = arm_compute::Tensor;
    using Operand          = arm_compute::ITensor;
    using Gather           = arm_compute::NEGather;
    using GatherElements   = arm_compute::NEGatherElements;
    using GatherND         = arm_compute::NEGatherND;
    using ScatterSlices    = arm_compute::NEScatterSlices;
    using ScatterElements  = arm_compute::NEScatterElements;
    using ScatterND        = arm_compute::NEScatterND;
    using TopK             = arm_compute::NETopK;
    using GatherDequantize = arm_compute::NEGatherDequantize;
    using GatherReduce     = arm_compute::NEGatherReduce;

    static uint8_t *host_memory(Tensor &tensor) { return tensor.buffer(); }
    static void     return_memory(Tensor &) {}
    static void     finish() {}
};

} // namespace

void run_on_cpu(const Request &request)
{
    if (request.threads > 0)
        arm_compute::Scheduler::get().set_num_threads(static_cast<unsigned int>(request.threads));
    Invocation<Cpu>(request).run();
}

void print_cpu_info()
{
    const std::string in_use = arm_compute::instruction_set_in_use();
    std::cout << "cpu features:";
    for (const std::string &name : arm_compute::available_instruction_sets())
        std::cout << ' ' << name;
    std::cout << "\ninstruction set in use: " << in_use << '\n';
    std::cout << "threads: " << arm_compute::Scheduler::get().num_threads() << '\n';
}

void print_micro_kernels()
{
    std::cout << "kernels in use:\n";
    for (const std::string &name : arm_compute::micro_kernels_in_use())
        std::cout << "  " << name << '\n';
}

} // namespace command
