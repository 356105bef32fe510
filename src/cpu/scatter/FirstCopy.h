#pragma once

#include "src/cpu/RangeKernel.h"
#include "src/cpu/gather/GatherKernel.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Gives dst the values that a scatter starts from: those of src, or zeros.
class FirstCopy : private RangeKernel
{
public:
    /// `src` is null for zeros.
    void configure(const plan::IndexPlan &plan, const ITensorInfo *src, const ITensorInfo &dst);

    /// The size of dst if neither tensor has gaps, or else 0.
    size_t dense_bytes() const { return _nest.loops.empty() ? _nest.block : 0; }

    void bind(const uint8_t *src, uint8_t *dst)
    {
        _src = src;
        _dst = dst;
    }

    /// All of dst, on the current scheduler.
    void copy_all();

    /// A range of the bytes of a dense dst, on this thread.
    void copy_slab(size_t begin, size_t end) const;

private:
    const char *name() const override;
    void        run_steps(size_t begin, size_t end, const ThreadInfo &info) override;
    void        copy(size_t from, size_t to, size_t bytes, bool leaves_cache) const;

    plan::LoopNest    _nest;
    size_t            _pieces   = 0; ///< Of each block.
    bool              _is_zeros = false;
    bool              _gathers  = false;
    bool              _is_large = false;
    const uint8_t    *_src      = nullptr;
    uint8_t          *_dst      = nullptr;
    Kernel<CopyBytes> _copy;
    GatherKernel      _small_blocks;
};
}}} // namespace arm_compute::sheaf::cpu
