/// \file
/// OpenCL's C interface. The library uses Khronos's C++ bindings only where it meets the application: their header is
/// slow to compile, and whether they throw is the application's choice.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <memory>
#include <string>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// Throws std::runtime_error with the call, the error's name and any detail, unless the call has succeeded.
void require(cl_int code, const char *call, const std::string &detail = {});

struct Release
{
    void operator()(cl_context object) const { clReleaseContext(object); }
    void operator()(cl_device_id object) const { clReleaseDevice(object); }
    void operator()(cl_command_queue object) const { clReleaseCommandQueue(object); }
    void operator()(cl_mem object) const { clReleaseMemObject(object); }
    void operator()(cl_program object) const { clReleaseProgram(object); }
    void operator()(cl_kernel object) const { clReleaseKernel(object); }
    void operator()(cl_event object) const { clReleaseEvent(object); }
};

/// Holds one reference to an OpenCL object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// A property of fixed size, from one of the clGet...Info calls.
template <typename Value, typename Query, typename Handle>
Value property(Query query, const char *call, Handle object, cl_uint name)
{
    Value value{};
    require(query(object, name, sizeof(Value), static_cast<void *>(&value), nullptr), call); // NOLINT(*-sizeof-*)
    return value;
}

template <typename Query, typename... Arguments>
std::string text_property(Query query, const char *call, Arguments... arguments)
{
    size_t size = 0;
    require(query(arguments..., 0, nullptr, &size), call);
    std::string text(size, '\0');
    require(query(arguments..., size, text.data(), nullptr), call);
    return text.substr(0, text.find('\0'));
}

inline std::string text_property(cl_device_id device, cl_device_info name)
{
    return text_property(clGetDeviceInfo, "clGetDeviceInfo", device, name);
}

template <typename Value>
Value property(cl_device_id device, cl_device_info name)
{
    return property<Value>(clGetDeviceInfo, "clGetDeviceInfo", device, name);
}

template <typename Value>
Value property(cl_mem buffer, cl_mem_info name)
{
    return property<Value>(clGetMemObjectInfo, "clGetMemObjectInfo", buffer, name);
}

template <typename Value>
Value property(cl_command_queue queue, cl_command_queue_info name)
{
    return property<Value>(clGetCommandQueueInfo, "clGetCommandQueueInfo", queue, name);
}

/// `contents`, if there are any, are copied.
Owned<cl_mem> make_buffer(cl_context context, cl_mem_flags flags, size_t size, const void *contents = nullptr);
}}} // namespace arm_compute::sheaf::gpu
