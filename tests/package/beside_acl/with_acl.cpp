// Compiled with Arm Compute Library's headers, and without Sheaf's.

#include "arm_compute/runtime/NEON/functions/NEActivationLayer.h"
#include "arm_compute/runtime/Tensor.h"

using namespace arm_compute;

void relu_with_acl(float *values, size_t count)
{
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(count), 1, DataType::F32));
    NEActivationLayer relu;
    relu.configure(&tensor, nullptr, ActivationLayerInfo(ActivationLayerInfo::ActivationFunction::RELU));
    tensor.allocator()->import_memory(values).throw_if_error();
    relu.run();
}
