#include "src/gpu/cl/Buffers.h"

#include <algorithm>
#include <list>
#include <mutex>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
struct Mapping
{
    cl_mem buffer;
    Region region;
};

struct Mappings
{
    std::mutex         mutex;
    std::list<Mapping> open;
};

/// Never destroyed: a static tensor may be unmapped after this would be.
Mappings &mappings()
{
    static auto *const instance = new Mappings;
    return *instance;
}

cl_map_flags allowed_access(cl_mem buffer)
{
    // A sub-buffer inherits these flags, but not every driver says so.
    const auto flags =
        property<cl_mem_flags>(buffer, CL_MEM_FLAGS) | property<cl_mem_flags>(Region(buffer).owner, CL_MEM_FLAGS);
    if ((flags & CL_MEM_HOST_NO_ACCESS) != 0)
    {
        throw_error("map: the buffer is CL_MEM_HOST_NO_ACCESS");
    }
    return ((flags & CL_MEM_HOST_WRITE_ONLY) != 0 ? 0 : CL_MAP_READ) |
           ((flags & CL_MEM_HOST_READ_ONLY) != 0 ? 0 : CL_MAP_WRITE);
}
} // namespace

Region::Region(cl_mem buffer)
    : owner(property<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT)),
      offset(owner == nullptr ? 0 : property<size_t>(buffer, CL_MEM_OFFSET)),
      size(property<size_t>(buffer, CL_MEM_SIZE))
{
    owner = owner == nullptr ? buffer : owner;
}

plan::Place place_of(cl_mem buffer)
{
    if (buffer == nullptr)
    {
        return {};
    }
    if (const auto *host = property<void *>(buffer, CL_MEM_HOST_PTR);
        host != nullptr && (property<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) != 0)
    {
        return {nullptr, reinterpret_cast<uintptr_t>(host)};
    }
    const Region region(buffer);
    return {region.owner, region.offset};
}

std::string misfit_of(cl_mem buffer, const ITensorInfo &info, cl_context context)
{
    if (property<cl_context>(buffer, CL_MEM_CONTEXT) != context)
    {
        return "belongs to another OpenCL context";
    }
    const auto size = property<size_t>(buffer, CL_MEM_SIZE);
    return size < info.total_size()
               ? "has " + std::to_string(size) + " bytes, but the tensor needs " + std::to_string(info.total_size())
               : "";
}

uint8_t *map_buffer(cl_command_queue queue, cl_mem buffer, bool blocking)
{
    // Allocated first, so that nothing can fail once the buffer is mapped.
    std::list<Mapping> added{{buffer, Region(buffer)}};
    cl_int             code = CL_SUCCESS;
    void *host = clEnqueueMapBuffer(queue, buffer, blocking ? CL_TRUE : CL_FALSE, allowed_access(buffer), 0,
                                    added.front().region.size, 0, nullptr, nullptr, &code);
    require(code, "clEnqueueMapBuffer");
    const std::lock_guard lock(mappings().mutex);
    mappings().open.splice(mappings().open.end(), added);
    return static_cast<uint8_t *>(host);
}

cl_int unmap_buffer(cl_command_queue queue, cl_mem buffer, uint8_t *mapping) noexcept
{
    const cl_int          code = clEnqueueUnmapMemObject(queue, buffer, mapping, 0, nullptr, nullptr);
    const std::lock_guard lock(mappings().mutex);
    std::list<Mapping>   &open = mappings().open;
    open.erase(std::find_if(open.begin(), open.end(), [&](const Mapping &each) { return each.buffer == buffer; }));
    return code;
}

bool is_mapped(cl_mem buffer)
{
    const Region              region(buffer);
    const std::lock_guard     lock(mappings().mutex);
    const std::list<Mapping> &open = mappings().open;
    return std::any_of(open.begin(), open.end(), [&](const Mapping &each) { return each.region.meets(region); });
}
}}} // namespace arm_compute::sheaf::gpu
