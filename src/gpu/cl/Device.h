#pragma once

#include "src/gpu/cl/Api.h"
#include "src/gpu/cl/Programs.h"

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// A device in a context: its limits, and the programs built for it. Any thread may use it.
class Device
{
public:
    /// The one object for this pair, for as long as anyone holds it.
    static std::shared_ptr<Device> of(cl_context context, cl_device_id device);

    Device(cl_context context, cl_device_id device, const Limits &limits);

    cl_context   context() const { return _context.get(); }
    cl_device_id id() const { return _id.get(); }
    size_t       programs_built() const { return _programs_built; }

    /// They change only if make_kernel() returns null.
    Limits limits() const;

    /// Restores or builds the program if it is new. A failure throws, with the compiler's log.
    cl_program built(const Program &program, const Limits &limits);

    /// A kernel holds its arguments, so each caller gets its own. Returns null if this one cannot run groups of
    /// `group_size`, as when it takes many registers. limits() then has smaller groups, for another try.
    Owned<cl_kernel> make_kernel(cl_program program, const char *name, size_t group_size);

private:
    Owned<cl_program> compile(std::vector<const char *> sources, const std::string &options);

    Owned<cl_context>   _context;
    Owned<cl_device_id> _id;
    Limits              _limits;
    std::atomic<size_t> _group_size;
    std::atomic<size_t> _programs_built{0};

    std::mutex                                                  _mutex;
    std::map<std::pair<Family, std::string>, Owned<cl_program>> _programs;
};
}}} // namespace arm_compute::sheaf::gpu
