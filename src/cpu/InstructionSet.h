#pragma once

#include "src/cpu/ukernels/MicroKernel.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
const char *name_of(Isa isa);

/// What both this CPU and this build have, narrowest first.
std::vector<Isa> available_isas();

/// The widest available set that SHEAF_ISA allows. Throws if that names no set.
Isa widest_allowed_isa();

/// The set that serves where `isa` has no micro-kernel.
constexpr Isa narrower(Isa isa)
{
    return isa == Isa::avx512 ? Isa::avx2 : Isa::portable;
}
}}} // namespace arm_compute::sheaf::cpu
