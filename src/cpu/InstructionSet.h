#pragma once

#include "src/cpu/ukernels/MicroKernel.h"

#include <optional>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
const char *name_of(Isa isa);

/// What both this CPU and this build have, narrowest first.
const std::vector<Isa> &available_isas();

/// The widest available set under the cap. Throws if SHEAF_ISA names no set.
Isa isa_in_use();

/// Replaces the cap of SHEAF_ISA for functions configured from now on, so that one process can test every set.
void override_isa_cap(std::optional<Isa> cap);
}}} // namespace arm_compute::sheaf::cpu
