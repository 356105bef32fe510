#pragma once

#include "arm_compute/core/ITensor.h"

namespace cl {
class Buffer;
class CommandQueue;
} // namespace cl

namespace arm_compute { inline namespace sheaf {
/// A tensor in an OpenCL buffer. The host reaches its elements between map() and unmap(), and run() outside them.
class SHEAF_API ICLTensor : public ITensor
{
public:
    /// The memory. It wraps a null handle if there is none.
    virtual const cl::Buffer &cl_buffer() const = 0;

    /// Makes buffer() point at the memory, for reading and writing, or whichever the buffer's flags allow the host.
    /// A blocking call waits for the queue. If an earlier run() has met a bad index that has not been reported yet, it
    /// throws that error and leaves the tensor unmapped. After a call that does not block, wait before using buffer().
    virtual void map(cl::CommandQueue &queue, bool blocking = true) = 0;

    /// Gives the memory back to the device. Does nothing if it is not mapped.
    virtual void unmap(cl::CommandQueue &queue) = 0;
};
}} // namespace arm_compute::sheaf
