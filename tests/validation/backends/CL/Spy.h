#pragma once

#include "arm_compute/runtime/CL/CLScheduler.h"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>

namespace validation {

/// The OpenCL calls that a Spy sees: all that allocate, compile, wait or launch.
enum class Entry : uint8_t
{
    CreateBuffer,
    CreateKernel,
    BuildProgram,
    Finish,
    WaitForEvents,
    ReadBuffer,
    WriteBuffer,
    MapBuffer,
    SetKernelArg,
    Launch,
    Flush,
    Count
};

/// While it lives, stands between this program and the driver. There is one at a time, and one thread uses OpenCL.
class Spy
{
public:
    Spy();
    Spy(const Spy &)            = delete;
    Spy &operator=(const Spy &) = delete;
    ~Spy();

    size_t calls(Entry entry) const { return _calls[static_cast<size_t>(entry)]; }

    /// Makes an entry return this code without reaching the driver.
    void answer(Entry entry, cl_int code) { _answers[static_cast<size_t>(entry)] = code; }

    /// Counts a call, and returns its answer if it has one.
    std::optional<cl_int> note(Entry entry);

    // These three are reported in place of the driver's answers.
    std::map<cl_device_info, uint64_t>    device_properties;
    std::map<cl_device_info, std::string> device_texts;
    std::optional<size_t>                 kernel_group_size;

    std::string                    build_options; ///< Added to those of each program.
    bool                           has_broken_platform = false;
    std::function<void(cl_kernel)> on_launch;
    std::function<void(cl_mem)>    on_new_buffer;
    std::function<void(cl_mem)>    on_buffer_argument; ///< Also sees any other argument of that size.

private:
    std::array<size_t, static_cast<size_t>(Entry::Count)>                _calls{};
    std::array<std::optional<cl_int>, static_cast<size_t>(Entry::Count)> _answers;
};

/// While it lives, CLScheduler has a new context and queue on the same device, and so no programs.
class OwnContext
{
public:
    OwnContext();
    OwnContext(const OwnContext &)            = delete;
    OwnContext &operator=(const OwnContext &) = delete;
    ~OwnContext();

private:
    cl::Context                   _earlier_context;
    cl::CommandQueue              _earlier_queue;
    arm_compute::CLCompileContext _earlier_programs;

public:
    cl::Device       device;
    cl::Context      context;
    cl::CommandQueue queue;
};

} // namespace validation
