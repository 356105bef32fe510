#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/Error.h"
#include "arm_compute/runtime/IFunction.h"

#include <memory>
#include <string>

namespace arm_compute { inline namespace sheaf {
namespace gpu {
class Operator;
}

/// What the OpenCL functions have in common. Each gives the bits, and the messages, of its NE namesake.
///
/// - The static validate() needs no tensor memory, builds no program, and returns the reason for a refusal. Once
///   CLScheduler has a device, it also checks that device's limits.
/// - configure() throws that reason as a std::runtime_error. It fixes shapes and types, fills in the info of an output
///   that has none, builds the programs that are not built yet, and allocates the workspace. It keeps the tensor
///   pointers, which must outlive the last run(). It may be called again.
/// - Different function objects may be used from different threads at once; one object may not.
class SHEAF_API ICLFunction : public IFunction
{
public:
    ICLFunction(const ICLFunction &)            = delete;
    ICLFunction &operator=(const ICLFunction &) = delete;
    ~ICLFunction() override;

    /// Enqueues the work on CLScheduler's queue, with the buffers and strides that the tensors have now.
    ///
    /// Throws std::runtime_error before configure(), for a tensor that has no memory or is mapped, for an output that
    /// overlaps another operand, and when OpenCL fails. A bad index is found later, on the device: see check().
    void run() override;

    /// Waits for this function's runs, and returns the error of the first that met a bad index.
    ///
    /// Each error is reported once, by whichever comes first: this call, CLScheduler::sync() or a blocking map().
    /// The function stays usable. After a bad index, the tensor of an in-place scatter is untouched, and the contents
    /// of any other output are unspecified.
    Status check();

    /// The name of the strategy that the last run() took, or an empty string before the first. Where the device
    /// chooses between two, it waits for that run. Names are for tests and bug reports, and may change.
    std::string strategy() const;

protected:
    explicit ICLFunction(const char *name);
    ICLFunction(ICLFunction &&other) noexcept;
    ICLFunction &operator=(ICLFunction &&other) noexcept;

    void set_operator(std::unique_ptr<gpu::Operator> configured);

private:
    const char                    *_name;
    std::unique_ptr<gpu::Operator> _operator;
};
}} // namespace arm_compute::sheaf
