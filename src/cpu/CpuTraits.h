#pragma once

#include "src/cpu/ukernels/MicroKernel.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// All that a recipe knows of the machine. It changes which strategy runs, never the result.
struct CpuTraits
{
    Isa isa = Isa::portable;

    /// The bytes of the data caches, for the core that has least. The defaults hold where the system does not tell.
    size_t l1         = size_t{32} << 10U;
    size_t l2         = size_t{1} << 20U;
    size_t last_level = size_t{32} << 20U;

    /// Work is counted in bytes streamed from cache. This much takes a few microseconds, the price of a hand-over.
    size_t work_worth_a_thread = size_t{64} << 10U;

    /// Whether a stream comes from the last level nearly as fast as from L2, so that blocking for L2 does not pay.
    bool has_fast_last_level = false;

    /// Data up to this size stays in that cache while indices and results stream past it.
    size_t stays_in_l1() const { return l1 / 2; }
    size_t stays_in_l2() const { return l2 / 2; }

    /// The size of a part, where we are free to cut data into parts that are used twice from L2.
    size_t slab() const { return l2 / 8; }

    /// From this size on, an output and its input overflow the last level, or our share of a server's.
    size_t uncached_output() const { return std::min(last_level / 2, size_t{16} << 20U); }
};

/// Those of this machine. Throws if SHEAF_ISA names no instruction set.
const CpuTraits &cpu_traits();

/// If set, stands in for the machine's traits, so that tests reach every instruction set, and every strategy with
/// small tensors. Set it only while nothing runs.
extern const CpuTraits *traits_override;

/// Reads the sizes that Linux gives in `folder`/cpuN/cache for the first and the last of `cpus` processors.
/// Where cores differ, the smallest kind is at one of those ends.
CpuTraits with_caches_of(CpuTraits traits, const char *folder, long cpus);
}}} // namespace arm_compute::sheaf::cpu
