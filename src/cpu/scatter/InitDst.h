#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/Run.h"
#include "src/cpu/ukernels/scatter/Specs.h"
#include "src/plan/LoopNest.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Gives dst the values that a scatter starts from, in one run: those of src, or zeros.
class InitDst
{
public:
    /// `src` is null for zeros.
    InitDst(const uint8_t *src, const plan::TensorDesc &src_desc, uint8_t *dst, const plan::TensorDesc &dst_desc,
            const CpuTraits &traits);

    /// The size of dst if neither tensor has gaps, or else 0.
    size_t dense_bytes() const { return _nest.loops.empty() ? _nest.block : 0; }

    void copy_all(const Run &run) const;

    /// A range of the bytes of a dense dst, on this thread, which is about to update them.
    void copy_slab(size_t begin, size_t end) const
    {
        copy(begin, begin, end - begin, _is_large && end - begin > _traits.stays_in_l2());
    }

private:
    void copy(size_t from, size_t to, size_t bytes, bool leaves_cache) const;

    const uint8_t    *_src;
    uint8_t          *_dst;
    const CpuTraits  &_traits;
    plan::LoopNest    _nest;
    bool              _is_large;
    Kernel<CopyBytes> _copy;
};
}}} // namespace arm_compute::sheaf::cpu
