#pragma once

#include "arm_compute/core/CPP/CPPTypes.h"
#include "arm_compute/core/IKernel.h"
#include "arm_compute/core/ITensorPack.h"

namespace arm_compute { inline namespace sheaf {

/// A kernel for the CPU. A scheduler may cut its window along the hinted dimension into any pieces, and run them in
/// any order or at once.
class SHEAF_API ICPPKernel : public IKernel
{
public:
    static constexpr size_t default_mws = 1;

    /// Does the part of the work that `window` covers. Throws unless overridden.
    virtual void run(const Window &window, const ThreadInfo &info);

    /// The same, with tensors from the caller. Unless overridden, it ignores them and calls run().
    virtual void run_op(ITensorPack &tensors, const Window &window, const ThreadInfo &info);

    /// The minimum workload size: the fewest steps of the window that are worth giving to a thread.
    virtual size_t get_mws(const CPUInfo & /*platform*/, size_t /*thread_count*/) const { return default_mws; }

    virtual const char *name() const = 0;
};

}} // namespace arm_compute::sheaf
