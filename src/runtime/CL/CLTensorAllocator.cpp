#include "arm_compute/runtime/CL/CLTensorAllocator.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "src/gpu/cl/Buffers.h"
#include "src/gpu/cl/ErrorRecord.h"

#include <algorithm>
#include <utility>

namespace arm_compute { inline namespace sheaf {
CLTensorAllocator::CLTensorAllocator(CLTensorAllocator &&other) noexcept
{
    *this = std::move(other);
}

CLTensorAllocator &CLTensorAllocator::operator=(CLTensorAllocator &&other) noexcept
{
    // What this one held goes to `old`, whose destructor unmaps it.
    CLTensorAllocator old;
    old.swap(other);
    swap(old);
    return *this;
}

CLTensorAllocator::~CLTensorAllocator()
{
    drop_mapping();
}

void CLTensorAllocator::init(const TensorInfo &info)
{
    free();
    _info = info;
}

void CLTensorAllocator::allocate()
{
    CLScheduler &scheduler = CLScheduler::get();
    if (_info.total_size() == SIZE_MAX)
    {
        throw_error("allocate: the tensor's size in bytes overflows");
    }

    // Where the host's memory is the device's, this flag makes map() copy nothing. Elsewhere it could leave the buffer
    // on the far side of a bus.
    const auto         device = gpu::property<cl_device_id>(scheduler.queue()(), CL_QUEUE_DEVICE);
    const cl_mem_flags place =
        gpu::property<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0 ? CL_MEM_ALLOC_HOST_PTR : 0;

    // OpenCL has no empty buffers.
    const size_t     size = std::max<size_t>(_info.total_size(), 1);
    const cl::Buffer buffer(gpu::make_buffer(scheduler.context()(), CL_MEM_READ_WRITE | place, size).release());

    const cl_uint4 zeros{};
    const size_t   pattern = std::min(sizeof zeros, size & -size);
    gpu::require(clEnqueueFillBuffer(scheduler.queue()(), buffer(), &zeros, pattern, 0, size, 0, nullptr, nullptr),
                 "clEnqueueFillBuffer");
    gpu::require(clFinish(scheduler.queue()()), "clFinish"); // The tensor may next be used on another queue.
    use(buffer);
}

Status CLTensorAllocator::import_memory(const cl::Buffer &buffer)
{
    const std::string misfit =
        buffer() == nullptr ? "is null" : gpu::misfit_of(buffer(), _info, CLScheduler::get().context()());
    if (!misfit.empty())
    {
        return Status(ErrorCode::RUNTIME_ERROR, "import_memory: the buffer " + misfit);
    }
    use(buffer);
    return {};
}

void CLTensorAllocator::free()
{
    use({});
}

void CLTensorAllocator::map(cl::CommandQueue &queue, bool blocking)
{
    if (_buffer() == nullptr)
    {
        throw_error("map: the tensor has no memory: allocate or import it first");
    }
    if (blocking)
    {
        gpu::ErrorRecord::take_earliest().throw_if_error();
    }
    if (_map_count == 0)
    {
        _mapping   = gpu::map_buffer(queue(), _buffer(), blocking);
        _mapped_on = queue;
    }
    else if (blocking)
    {
        gpu::require(clFinish(_mapped_on()), "clFinish");
    }
    ++_map_count;
}

void CLTensorAllocator::unmap(cl::CommandQueue &queue)
{
    if (_map_count == 0)
    {
        return;
    }
    if (--_map_count == 0)
    {
        gpu::require(gpu::unmap_buffer(queue(), _buffer(), std::exchange(_mapping, nullptr)),
                     "clEnqueueUnmapMemObject");
    }
}

void CLTensorAllocator::use(cl::Buffer buffer)
{
    drop_mapping();
    _buffer = std::move(buffer);
    _info.set_is_resizable(_buffer() == nullptr);
}

void CLTensorAllocator::drop_mapping() noexcept
{
    if (std::exchange(_map_count, 0) != 0)
    {
        gpu::unmap_buffer(_mapped_on(), _buffer(), std::exchange(_mapping, nullptr));
    }
}

void CLTensorAllocator::swap(CLTensorAllocator &other) noexcept
{
    _info.swap(other._info);
    std::swap(_buffer(), other._buffer());
    std::swap(_mapped_on(), other._mapped_on());
    std::swap(_mapping, other._mapping);
    std::swap(_map_count, other._map_count);
}
}} // namespace arm_compute::sheaf
