#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>
#include <memory>

namespace cl {
class Context;
class Device;
} // namespace cl

namespace arm_compute { inline namespace sheaf {
namespace gpu {
class Device;
}

/// A context and a device, with the programs built for them. All objects made from one pair share those programs.
class SHEAF_API CLCompileContext
{
public:
    /// Has no device.
    CLCompileContext() = default;
    CLCompileContext(const cl::Context &context, const cl::Device &device);

    /// How many programs have been compiled from source. Shapes are arguments of the kernels, so it soon stops growing.
    size_t programs_built() const;

    /// For the library's own use. Null if there is no device.
    const std::shared_ptr<gpu::Device> &device() const { return _device; }

private:
    std::shared_ptr<gpu::Device> _device;
};
}} // namespace arm_compute::sheaf
