#pragma once

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "tests/validation/backends/CL/Spy.h"
#include "tests/validation/datasets/Dataset.h"
#include "tests/validation/fixtures/Call.h"

#include <ostream>

namespace validation {

using doctest::Contains;
using Ints = std::vector<int32_t>;

/// A 1-D tensor of S32 in a buffer of the application's own. Nothing here calls map(), which would report errors.
struct IntTensor : CLTensor
{
    explicit IntTensor(Ints values);

    void write(const Ints &values);
    Ints read() const;
};

/// A gather from {10, 20, 30}, by two indices.
struct SmallGather
{
    explicit SmallGather(const Ints &positions);

    IntTensor src{{10, 20, 30}};
    IntTensor indices;
    IntTensor dst{{0, 0}};
    CLGather  function;
};

/// Cases that launch every kernel, in the usual and in the general programs, and are small enough for a simulator.
std::vector<Case> cases_for_every_kernel();

inline size_t programs_built()
{
    return CLKernelLibrary::get().get_compile_context().programs_built();
}

} // namespace validation
