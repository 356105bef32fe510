// The library is linked statically, so these definitions replace its weak ones. They pass calls on to the driver.
#include "tests/validation/backends/CL/Spy.h"

#include "src/gpu/cl/loader/Loader.h"

#include <cstring>

namespace validation {
namespace {

Spy *spy = nullptr;

template <auto &function>
auto &real(const char *name)
{
    static auto *const next = reinterpret_cast<decltype(&function)>(arm_compute::gpu::entry_point(name));
    return *next;
}

std::optional<cl_int> answer_to(Entry entry)
{
    return spy != nullptr ? spy->note(entry) : std::nullopt;
}

template <auto &function, typename... Arguments>
cl_int pass(Entry entry, const char *name, Arguments... arguments)
{
    const std::optional<cl_int> answer = answer_to(entry);
    return answer ? *answer : real<function>(name)(arguments...);
}

/// For a call that returns a pointer, and its code through its last argument.
template <auto &function, typename... Arguments>
auto pass_for_result(Entry entry, const char *name, cl_int *code, Arguments... arguments)
{
    const std::optional<cl_int> answer = answer_to(entry);
    if (answer && code != nullptr)
        *code = *answer;
    return answer ? nullptr : real<function>(name)(arguments..., code);
}

} // namespace

Spy::Spy()
{
    spy = this;
}

Spy::~Spy()
{
    spy = nullptr;
}

std::optional<cl_int> Spy::note(Entry entry)
{
    ++_calls[static_cast<size_t>(entry)];
    return _answers[static_cast<size_t>(entry)];
}

OwnContext::OwnContext()
    : _earlier_context(arm_compute::CLScheduler::get().context()),
      _earlier_queue(arm_compute::CLScheduler::get().queue()),
      _earlier_programs(arm_compute::CLKernelLibrary::get().get_compile_context()),
      device(_earlier_queue.getInfo<CL_QUEUE_DEVICE>()), context(device), queue(context, device)
{
    arm_compute::CLScheduler::get().init(context, queue, device);
}

OwnContext::~OwnContext() // NOLINT(bugprone-exception-escape): no later test could run.
{
    clFinish(queue());
    arm_compute::CLScheduler::get().init(_earlier_context, _earlier_queue, device);
}

} // namespace validation

using validation::Entry;
using validation::pass;
using validation::pass_for_result;
using validation::real;
using validation::spy;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code)
{
    cl_mem buffer =
        pass_for_result<clCreateBuffer>(Entry::CreateBuffer, "clCreateBuffer", code, context, flags, size, host);
    if (buffer != nullptr && spy != nullptr && spy->on_new_buffer)
        spy->on_new_buffer(buffer);
    return buffer;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code)
{
    return pass_for_result<clCreateKernel>(Entry::CreateKernel, "clCreateKernel", code, program, name);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    const std::string all = (options != nullptr ? options : "") + (spy != nullptr ? spy->build_options : "");
    return pass<clBuildProgram>(Entry::BuildProgram, "clBuildProgram", program, count, devices, all.c_str(), notify,
                                data);
}

cl_int clFinish(cl_command_queue queue)
{
    return pass<clFinish>(Entry::Finish, "clFinish", queue);
}

cl_int clFlush(cl_command_queue queue)
{
    return pass<clFlush>(Entry::Flush, "clFlush", queue);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    return pass<clWaitForEvents>(Entry::WaitForEvents, "clWaitForEvents", count, events);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                           void *host, cl_uint count, const cl_event *after, cl_event *event)
{
    return pass<clEnqueueReadBuffer>(Entry::ReadBuffer, "clEnqueueReadBuffer", queue, buffer, blocking, offset, size,
                                     host, count, after, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                            const void *host, cl_uint count, const cl_event *after, cl_event *event)
{
    return pass<clEnqueueWriteBuffer>(Entry::WriteBuffer, "clEnqueueWriteBuffer", queue, buffer, blocking, offset, size,
                                      host, count, after, event);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint count, const cl_event *after, cl_event *event, cl_int *code)
{
    return pass_for_result<clEnqueueMapBuffer>(Entry::MapBuffer, "clEnqueueMapBuffer", code, queue, buffer, blocking,
                                               flags, offset, size, count, after, event);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint position, size_t size, const void *value)
{
    if (spy != nullptr && spy->on_buffer_argument && size == sizeof(cl_mem))
        spy->on_buffer_argument(*static_cast<const cl_mem *>(value));
    return pass<clSetKernelArg>(Entry::SetKernelArg, "clSetKernelArg", kernel, position, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint count, const cl_event *after,
                              cl_event *event)
{
    if (spy != nullptr && spy->on_launch)
        spy->on_launch(kernel);
    return pass<clEnqueueNDRangeKernel>(Entry::Launch, "clEnqueueNDRangeKernel", queue, kernel, dimensions, offset,
                                        global, local, count, after, event);
}

/// Lists a platform that fails before the driver's own, if asked to. It is the only one with a null handle.
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (!arm_compute::gpu::loading_failure().empty())
        return CL_PLATFORM_NOT_FOUND_KHR;
    const cl_uint extra = spy != nullptr && spy->has_broken_platform;
    if (platforms == nullptr)
    {
        const cl_int code = real<clGetPlatformIDs>("clGetPlatformIDs")(0, nullptr, count);
        *count += extra;
        return code;
    }
    platforms[0] = nullptr;
    return real<clGetPlatformIDs>("clGetPlatformIDs")(room - extra, platforms + extra, count);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices, cl_uint *count)
{
    return platform == nullptr ? CL_OUT_OF_HOST_MEMORY
                               : real<clGetDeviceIDs>("clGetDeviceIDs")(platform, type, room, devices, count);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written)
{
    if (spy != nullptr && spy->device_texts.count(name) != 0)
    {
        const std::string &text = spy->device_texts[name];
        if (written != nullptr)
            *written = text.size() + 1;
        if (value != nullptr)
            std::memcpy(value, text.c_str(), std::min(size, text.size() + 1));
        return CL_SUCCESS;
    }
    const cl_int code = real<clGetDeviceInfo>("clGetDeviceInfo")(device, name, size, value, written);
    if (spy != nullptr && value != nullptr && spy->device_properties.count(name) != 0)
        std::memcpy(value, &spy->device_properties[name], std::min(size, sizeof(uint64_t)));
    return code;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                void *value, size_t *written)
{
    const cl_int code =
        real<clGetKernelWorkGroupInfo>("clGetKernelWorkGroupInfo")(kernel, device, name, size, value, written);
    if (spy != nullptr && spy->kernel_group_size && name == CL_KERNEL_WORK_GROUP_SIZE)
        *static_cast<size_t *>(value) = *spy->kernel_group_size;
    return code;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
