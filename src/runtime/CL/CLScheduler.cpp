#include "arm_compute/runtime/CL/CLScheduler.h"

#include "src/gpu/cl/Device.h"
#include "src/gpu/cl/ErrorRecord.h"
#include "src/gpu/cl/Platforms.h"

namespace arm_compute { inline namespace sheaf {
namespace {
void check_queue(const cl::CommandQueue &queue, cl_context context, cl_device_id device)
{
    if (gpu::property<cl_context>(queue(), CL_QUEUE_CONTEXT) != context ||
        gpu::property<cl_device_id>(queue(), CL_QUEUE_DEVICE) != device)
    {
        throw_error("CLScheduler: the queue belongs to another context or device");
    }
    if ((gpu::property<cl_command_queue_properties>(queue(), CL_QUEUE_PROPERTIES) &
         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
    {
        throw_error("CLScheduler: the queue runs out of order, but the kernels of a function must run in order");
    }
}

cl::CommandQueue make_queue(const cl::Context &context, const cl::Device &device)
{
    cl_int           code = CL_SUCCESS;
    cl::CommandQueue queue(clCreateCommandQueue(context(), device(), 0, &code));
    gpu::require(code, "clCreateCommandQueue");
    return queue;
}
} // namespace

CLScheduler &CLScheduler::get()
{
    // Never destroyed: the driver may be gone by the time static objects are.
    static auto *const instance = new CLScheduler;
    return *instance;
}

void CLScheduler::default_init(std::nullptr_t /*tuner*/)
{
    const std::lock_guard lock(_mutex);
    if (!is_initialised())
    {
        init(default_opencl_device());
    }
}

void CLScheduler::default_init_with_context(const cl::Device &device, const cl::Context &context)
{
    const std::lock_guard lock(_mutex);
    if (!is_initialised())
    {
        init(context, make_queue(context, device), device);
    }
}

void CLScheduler::init(const CLDeviceInfo &device)
{
    const std::vector<cl_device_id> devices = gpu::all_devices();
    if (device.number >= devices.size())
    {
        throw_error("CLScheduler: the device's number is " + std::to_string(device.number) + ", but there are only " +
                    std::to_string(devices.size()));
    }
    const cl::Device  chosen(devices[device.number], true);
    cl_int            code = CL_SUCCESS;
    const cl::Context context(clCreateContext(nullptr, 1, &devices[device.number], nullptr, nullptr, &code));
    gpu::require(code, "clCreateContext");
    init(context, make_queue(context, chosen), chosen);
}

void CLScheduler::init(const cl::Context &context, const cl::CommandQueue &queue, const cl::Device &device)
{
    check_queue(queue, context(), device());
    const std::lock_guard lock(_mutex);
    CLKernelLibrary::get().get_compile_context() = CLCompileContext(context, device);

    _context = cl::Context(context);
    _queue   = cl::CommandQueue(queue);
}

void CLScheduler::set_queue(const cl::CommandQueue &queue)
{
    const std::lock_guard lock(_mutex);
    check_queue(queue, context()(), gpu::property<cl_device_id>(this->queue()(), CL_QUEUE_DEVICE));
    _queue = cl::CommandQueue(queue);
}

bool CLScheduler::is_initialised() const
{
    const std::lock_guard lock(_mutex);
    return _queue() != nullptr;
}

cl::Context &CLScheduler::context()
{
    queue();
    return _context;
}

cl::CommandQueue &CLScheduler::queue()
{
    if (!is_initialised())
    {
        throw_error("CLScheduler: there is no device yet: call default_init() or init() first");
    }
    return _queue;
}

void CLScheduler::sync()
{
    // The reads of the error records go into the queue too, so the device is waited for once.
    cl_command_queue waited = queue()();
    const Status     status = gpu::ErrorRecord::take_earliest();
    gpu::require(clFinish(waited), "clFinish");
    status.throw_if_error();
}
}} // namespace arm_compute::sheaf
