#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"

namespace arm_compute { inline namespace sheaf {
/// Holds the compile context that functions use unless they are given another. CLScheduler sets it.
class SHEAF_API CLKernelLibrary
{
public:
    static CLKernelLibrary &get();

    CLKernelLibrary(const CLKernelLibrary &)            = delete;
    CLKernelLibrary &operator=(const CLKernelLibrary &) = delete;

    CLCompileContext &get_compile_context() { return _compile_context; }

private:
    CLKernelLibrary() = default;

    CLCompileContext _compile_context;
};
}} // namespace arm_compute::sheaf
