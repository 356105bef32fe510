/// \file
/// The application's buffers: where they lie, whether they fit a tensor, and which are mapped.
#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "src/gpu/cl/Api.h"
#include "src/plan/MemoryRules.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// The handle in a tensor's cl::Buffer.
cl_mem memory_of(const ICLTensor &tensor);

/// The bytes of a buffer in the one that owns them, which is itself unless it is a sub-buffer.
struct Region
{
    Region() = default;
    explicit Region(cl_mem buffer);

    bool meets(const Region &other) const
    {
        return owner == other.owner && offset < other.offset + other.size && other.offset < offset + size;
    }

    cl_mem owner  = nullptr;
    size_t offset = 0;
    size_t size   = 0;
};

/// Sub-buffers of one buffer share its space. Buffers over the host's memory share the host's, and only they can be
/// aligned to less than an element. `buffer` may be null.
plan::Place place_of(cl_mem buffer);

/// Why a buffer cannot hold a tensor in a context, or an empty string.
std::string misfit_of(cl_mem buffer, const ITensorInfo &info, cl_context context);

/// Maps all of a buffer, for whichever of reading and writing its flags allow the host.
uint8_t *map_buffer(cl_command_queue queue, cl_mem buffer, bool blocking);
cl_int   unmap_buffer(cl_command_queue queue, cl_mem buffer, uint8_t *mapping) noexcept;

/// Whether map_buffer() holds any byte of a buffer. OpenCL's own count also includes unmaps that are still in a queue.
bool is_mapped(cl_mem buffer);
}}} // namespace arm_compute::sheaf::gpu
