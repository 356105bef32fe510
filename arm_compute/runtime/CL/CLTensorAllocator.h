#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/TensorInfo.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {
/// Holds an OpenCL tensor's description and its buffer. Work that is already enqueued keeps its buffers alive.
class SHEAF_API CLTensorAllocator
{
public:
    CLTensorAllocator() = default;
    CLTensorAllocator(CLTensorAllocator &&other) noexcept;
    CLTensorAllocator &operator=(CLTensorAllocator &&other) noexcept;
    ~CLTensorAllocator();

    /// Sets the description, and lets go of any buffer.
    void init(const TensorInfo &info);

    TensorInfo       &info() { return _info; }
    const TensorInfo &info() const { return _info; }
    const cl::Buffer &cl_data() const { return _buffer; }

    /// Where the buffer is mapped, or null.
    uint8_t *data() const { return _mapping; }

    /// Replaces the buffer with one of zeros, in CLScheduler's context. If that fails, it throws and changes nothing.
    void allocate();

    /// Replaces the buffer with the caller's, and holds a reference to it. It may be called before every run().
    /// The buffer must be of CLScheduler's context, and hold info().total_size() bytes.
    Status import_memory(const cl::Buffer &buffer);

    /// Lets go of the buffer, and keeps the description.
    void free();

    /// As in ICLTensor. Calls nest: the buffer stays mapped until each map() has had its unmap().
    void map(cl::CommandQueue &queue, bool blocking);
    void unmap(cl::CommandQueue &queue);

private:
    void use(cl::Buffer buffer);
    void swap(CLTensorAllocator &other) noexcept;
    void drop_mapping() noexcept;

    TensorInfo       _info;
    cl::Buffer       _buffer;
    cl::CommandQueue _mapped_on;
    uint8_t         *_mapping   = nullptr;
    size_t           _map_count = 0;
};
}} // namespace arm_compute::sheaf
