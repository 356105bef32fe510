#pragma once

#include "arm_compute/runtime/IScheduler.h"
#include "utils/onnxruntime/Api.h"

namespace sheaf_onnxruntime {

/// Runs kernels on the threads of whichever session is calling, so that two pools never fight over the cores.
class RuntimeScheduler final : public IScheduler
{
public:
    /// Lends a call's threads to the functions that this thread runs, for as long as it exists.
    class Loan
    {
    public:
        Loan(OrtKernelContext *context, unsigned int threads);
        Loan(const Loan &)            = delete;
        Loan &operator=(const Loan &) = delete;
        ~Loan();
    };

    /// The runtime does not tell the size of its pool, so this counts the threads that turn up within half a
    /// millisecond. A busy pool gives too low a count, which costs speed and changes no result.
    static unsigned int count_threads(OrtKernelContext *context);

    /// Has no effect: the session's options decide.
    void         set_num_threads(unsigned int /*num_threads*/) override {}
    unsigned int num_threads() const override;

    void schedule(ICPPKernel *kernel, const Hints &hints) override;
    void schedule_op(ICPPKernel *kernel, const Hints &hints, const Window &window, ITensorPack &tensors) override;

protected:
    void run_workloads(std::vector<Workload> &workloads) override;
};

} // namespace sheaf_onnxruntime
