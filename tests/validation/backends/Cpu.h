#pragma once

#include "src/cpu/InstructionSet.h"

namespace validation {

/// The instruction sets that the CPU back end tests, narrowest first: all that SHEAF_ISA allows.
std::vector<arm_compute::cpu::Isa> tested_isas();

/// Whether a case has called this entry of the table of micro-kernels, with its tensors against guard pages.
bool was_reached(arm_compute::cpu::Isa isa, const char *kernel);

} // namespace validation
