#pragma once

#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/Error.h"

#include <cstddef>
#include <mutex>

namespace arm_compute { inline namespace sheaf {
/// The context and the queue of all OpenCL tensors and functions. Initialise it before allocating or configuring any.
///
/// Any thread may call default_init() and sync() at any time. Call init() and set_queue() while no other thread is
/// using OpenCL through this library. Every failure is a std::runtime_error.
class SHEAF_API CLScheduler
{
public:
    static CLScheduler &get();

    CLScheduler(const CLScheduler &)            = delete;
    CLScheduler &operator=(const CLScheduler &) = delete;

    /// Makes a context and a queue on default_opencl_device(), unless the scheduler has them already.
    /// The argument stands for ACL's tuner, which Sheaf does not have.
    void default_init(std::nullptr_t tuner = nullptr);

    /// Makes a queue in the application's context, unless the scheduler has one already.
    void default_init_with_context(const cl::Device &device, const cl::Context &context);

    /// Makes a new context and queue on one of opencl_devices().
    void init(const CLDeviceInfo &device);

    /// Takes the application's own context and in-order queue. Tensors and functions of another context cannot be
    /// used with it.
    void init(const cl::Context &context, const cl::CommandQueue &queue, const cl::Device &device);

    /// Sends later work to another in-order queue of the same context and device. It does not wait for earlier work,
    /// but each function's runs stay in order.
    void set_queue(const cl::CommandQueue &queue);

    bool is_initialised() const;

    /// These two throw if the scheduler is not initialised.
    cl::Context      &context();
    cl::CommandQueue &queue();

    /// Waits for the queue. Then throws the error of a run() that met a bad index, unless it has been reported
    /// already. If several functions have failed, each call throws one error, in the order in which the functions
    /// first ran since they were last waited for.
    void sync();

private:
    CLScheduler() = default;

    mutable std::recursive_mutex _mutex;
    cl::Context                  _context;
    cl::CommandQueue             _queue;
};
}} // namespace arm_compute::sheaf
