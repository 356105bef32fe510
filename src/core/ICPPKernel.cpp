#include "arm_compute/core/CPP/ICPPKernel.h"

namespace arm_compute { inline namespace sheaf {

void ICPPKernel::run(const Window & /*window*/, const ThreadInfo & /*info*/)
{
    throw_error(std::string(name()) + ": the kernel does not override run()");
}

void ICPPKernel::run_op(ITensorPack & /*tensors*/, const Window &window, const ThreadInfo &info)
{
    run(window, info);
}

}} // namespace arm_compute::sheaf
