#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"

#include <string>

namespace arm_compute { inline namespace sheaf {
/// Holds the compile context that functions use unless they are given another. CLScheduler sets it.
class SHEAF_API CLKernelLibrary
{
public:
    static CLKernelLibrary &get();

    CLKernelLibrary(const CLKernelLibrary &)            = delete;
    CLKernelLibrary &operator=(const CLKernelLibrary &) = delete;

    CLCompileContext &get_compile_context() { return _compile_context; }

    /// Saves each program that is compiled from now on in this folder, and restores those that it holds instead of
    /// compiling them. An empty name turns that off. The default is the environment variable SHEAF_CL_CACHE.
    ///
    /// The folder is made if it is missing, and processes may share it. A file that is stale, damaged or from another
    /// driver, or a folder that cannot be written, costs a compilation and is no error. The driver runs what the files
    /// hold, so choose a folder that only the application's user can write.
    void set_cache_folder(const std::string &folder);

private:
    CLKernelLibrary() = default;

    CLCompileContext _compile_context;
};
}} // namespace arm_compute::sheaf
