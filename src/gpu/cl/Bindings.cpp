/// \file
/// Where the back end takes the objects of Khronos's C++ bindings.
#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "arm_compute/core/CL/OpenCL.h"
#include "src/gpu/cl/Buffers.h"
#include "src/gpu/cl/Device.h"
#include "src/gpu/cl/ProgramCache.h"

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

void CLKernelLibrary::set_cache_folder(const std::string &folder) // NOLINT(*-convert-member-functions-to-static)
{
    gpu::set_cache_folder(folder);
}

cl_mem gpu::memory_of(const ICLTensor &tensor)
{
    return tensor.cl_buffer()();
}
}} // namespace arm_compute::sheaf
