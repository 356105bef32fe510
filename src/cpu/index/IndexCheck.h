#pragma once

#include "src/cpu/RangeKernel.h"
#include "src/cpu/index/Resolver.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A pass over the indices alone. Kernels only note that they met a bad index; this finds the first, and words the
/// error. It also checks ahead, for an in-place scatter and for a job that moves nothing.
class IndexCheck : private RangeKernel
{
public:
    /// `plan` must outlive this.
    void configure(const plan::IndexPlan &plan, const ITensorInfo &indices);

    /// Throws if any index is an error under the plan's policy.
    void require_valid(const uint8_t *indices);

    /// For when a kernel has met a bad index.
    [[noreturn]] void throw_first_bad(const uint8_t *indices) const;

private:
    const char *name() const override;
    void        run_steps(size_t begin, size_t end, const ThreadInfo &info) override;

    const plan::IndexPlan *_plan = nullptr;
    plan::LoopNest         _nest;
    plan::Loops            _chunks;
    Line                   _line;
    Resolver               _resolver;
    bool                   _can_fail = false;
    const uint8_t         *_indices  = nullptr;
    std::atomic<bool>      _failed{false};
};
}}} // namespace arm_compute::sheaf::cpu
