#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Scheduler.h"
#include "arm_compute/runtime/Tensor.h"
#include "tests/benchmark/CallJob.h"

#include <cstring>

namespace bench {
namespace {
template <unsigned int threads>
struct Cpu
{
    using Tensor           = arm_compute::Tensor;
    using AnyTensor        = arm_compute::ITensor;
    using Gather           = arm_compute::NEGather;
    using GatherElements   = arm_compute::NEGatherElements;
    using GatherND         = arm_compute::NEGatherND;
    using ScatterElements  = arm_compute::NEScatterElements;
    using ScatterND        = arm_compute::NEScatterND;
    using TopK             = arm_compute::NETopK;
    using GatherDequantize = arm_compute::NEGatherDequantize;
    using GatherReduce     = arm_compute::NEGatherReduce;

    static void start() { arm_compute::Scheduler::get().set_num_threads(threads); }
    static void fill(Tensor &tensor, const Operand &operand) { operand.fill(*tensor.info(), tensor.buffer()); }
    static void copy(const Tensor &from, Tensor &to, size_t size) { std::memcpy(to.buffer(), from.buffer(), size); }
    static void finish() {}
};
} // namespace

std::vector<Target> cpu_targets()
{
    return {make_target<Cpu<1>>("cpu"), make_target<Cpu<0>>("threads")};
}
} // namespace bench
