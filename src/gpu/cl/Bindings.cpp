/// \file
/// Where the back end takes the objects of Khronos's C++ bindings.
#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "arm_compute/core/CL/OpenCL.h"
#include "src/gpu/cl/Operator.h"

namespace arm_compute { inline namespace sheaf {
CLCompileContext::CLCompileContext(const cl::Context &context, const cl::Device &device)
    : _device(gpu::Device::of(context(), device()))
{}

size_t CLCompileContext::programs_built() const
{
    return _device == nullptr ? 0 : _device->programs_built();
}

CLKernelLibrary &CLKernelLibrary::get()
{
    // Never destroyed: the driver may be gone by the time static objects are.
    static auto *const instance = new CLKernelLibrary;
    return *instance;
}

cl_mem gpu::memory_of(const ICLTensor &tensor)
{
    return tensor.cl_buffer()();
}
}} // namespace arm_compute::sheaf
