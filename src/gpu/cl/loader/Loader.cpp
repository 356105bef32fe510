#include "src/gpu/cl/loader/Loader.h"

#include <cstdlib>
#include <dlfcn.h>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace gpu {
namespace {
struct Library
{
    void       *handle = RTLD_DEFAULT;
    std::string failure;
};

/// Arm Compute Library exports stubs of some functions, but only a whole OpenCL 1.2 has this one.
bool has_opencl(void *handle)
{
    return dlsym(handle, "clUnloadPlatformCompiler") != nullptr;
}

std::vector<const char *> names_to_try()
{
    if (const char *chosen = std::getenv("SHEAF_CL_LIBRARY"); chosen != nullptr && *chosen != '\0')
    {
        return {chosen};
    }
    // The ICD loader, and then the names that boards and phones give the vendor's own library.
    return {"libOpenCL.so.1",   "libOpenCL.so",
            "libmali.so.1",     "libmali.so",
            "libGLES_mali.so",  "libOpenCL-pixel.so",
            "libOpenCL-car.so", "/System/Library/Frameworks/OpenCL.framework/OpenCL"};
}

Library load()
{
    // A library that the program has linked or preloaded comes first: the application's handles are that one's.
    if (has_opencl(RTLD_DEFAULT))
    {
        return {};
    }
    std::string first_failure;
    for (const char *name : names_to_try())
    {
        void *handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
        if (handle != nullptr && has_opencl(handle))
        {
            return {handle, {}};
        }
        if (first_failure.empty())
        {
            first_failure = handle == nullptr ? dlerror() : name + std::string(" is not a library of OpenCL 1.2");
        }
    }
    return {RTLD_DEFAULT, first_failure};
}

/// Never destroyed or unloaded: the destructors of static objects may still release handles.
const Library &library()
{
    static const auto *const instance = new Library(load());
    return *instance;
}
} // namespace

void *entry_point(const char *name)
{
    return dlsym(library().handle, name);
}

const std::string &loading_failure()
{
    return library().failure;
}
}}} // namespace arm_compute::sheaf::gpu
