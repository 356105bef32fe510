#pragma once

#include "tests/validation/framework/Case.h"

#include <vector>

namespace validation {

Case with(Case test, ScatterFunction function, DataType type = DataType::F32);
Case with(const Case &test, DataType type);

/// A workload of the benchmark, and how each back end must do it.
struct Model
{
    const char *name;
    Case        test;
    const char *on_cpu; ///< On one thread, with the default CpuTraits.
    const char *on_opencl;
    size_t      launches;
};

std::vector<Model> models();

} // namespace validation
