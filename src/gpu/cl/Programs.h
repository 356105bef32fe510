#pragma once

#include "arm_compute/core/Types.h"
#include "src/gpu/cl/Limits.h"

#include <cstdint>
#include <string>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// Kernels that are compiled together.
enum class Family : uint8_t
{
    Gather,  ///< Gathers, copies and index checks.
    Route,   ///< What a scatter does whatever its type: claims, atomics and the sort.
    Combine, ///< A scatter's arithmetic.
    TopK
};

/// All that is ever compiled in, besides the device's limits.
struct Program
{
    Family   family     = Family::Gather;
    DataType type       = DataType::UNKNOWN; ///< Of the elements, for Combine and TopK. Many types share a program.
    bool     is_general = false;             ///< With 64-bit offsets and unaligned elements.
};

/// The texts of a family, to be joined.
std::vector<const char *> sources_of(Family family);

/// Programs of one family are the same if these are.
std::string build_options(const Program &program, const Limits &limits);
}}} // namespace arm_compute::sheaf::gpu
