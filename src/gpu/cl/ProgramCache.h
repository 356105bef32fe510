/// \file
/// Programs saved as the driver's binaries, one to a file. Whatever goes wrong here only costs a compilation.
#pragma once

#include "src/gpu/cl/Api.h"

#include <cstdint>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// An empty name turns the cache off.
void set_cache_folder(const std::string &name);

/// The place of one program in the cache.
class CachedProgram
{
public:
    CachedProgram(cl_device_id device, const std::vector<const char *> &sources, std::string options);

    /// The program, built, or null.
    Owned<cl_program> restore(cl_context context) const;

    void save(cl_program program) const;

private:
    cl_device_id _device;
    std::string  _options;
    uint64_t     _key = 0; ///< A hash of all that decides the binary.
    std::string  _folder;  ///< Empty if there is no cache.
    std::string  _path;
};
}}} // namespace arm_compute::sheaf::gpu
