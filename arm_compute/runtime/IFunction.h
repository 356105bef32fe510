#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute { inline namespace sheaf {

/// An operator that is configured once and run many times.
class SHEAF_API IFunction
{
public:
    virtual ~IFunction() = default;

    virtual void run() = 0;

    /// Does ahead of time any work that is needed only once. Calling it is optional.
    virtual void prepare() {}
};

}} // namespace arm_compute::sheaf
