#pragma once

#include "arm_compute/core/Export.h"

#include <string>
#include <vector>

namespace arm_compute { inline namespace sheaf {
/// The library's version, such as "0.1.0".
SHEAF_API std::string version();

/// The instruction sets that this CPU and this build both have, narrowest first: "portable", then "neon", or "avx2"
/// and "avx512".
SHEAF_API std::vector<std::string> available_instruction_sets();

/// The widest of them that the environment variable SHEAF_ISA allows.
/// Throws std::runtime_error, as configure() does, if SHEAF_ISA is not the name of an instruction set.
SHEAF_API std::string instruction_set_in_use();

/// The CPU micro-kernels that configure() chooses from, each as "instruction set/name".
SHEAF_API std::vector<std::string> micro_kernels_in_use();
}} // namespace arm_compute::sheaf
