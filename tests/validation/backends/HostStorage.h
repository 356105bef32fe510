#pragma once

#include "tests/validation/backends/Backend.h"

namespace validation {

/// A Tensor that honours each Placement. One above 64 MiB gets a sparse mapping instead.
std::unique_ptr<Storage> make_host_storage(const TensorInfo &info);

} // namespace validation
