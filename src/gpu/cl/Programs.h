#pragma once

#include "arm_compute/core/Types.h"
#include "src/gpu/cl/Limits.h"

#include <cstdint>
#include <string>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// Kernels that are compiled together: those among which the shape of a call chooses.
enum class Family : uint8_t
{
    Gather,
    Scatter, ///< What every scatter needs: the copy of src, the list of blocks and its sort.
    Update,
    Combine,  ///< The reductions that round at each step.
    WideSums, ///< Those that round once.
    Atomics,
    Check, ///< Bad indices alone.
    Picks, ///< GatherReduce's lists.
    Dequantize,
    Reduce,
    Rank,   ///< TopK's sorts.
    Select, ///< TopK's selection.
    Count
};

/// All that is ever compiled in, besides the device's limits. No shape, stride or axis is.
///
/// A program is specialised for the indices or for the type of the elements, and never for both. That keeps the number
/// of programs a sum and not a product.
struct Program
{
    Family   family      = Family::Gather;
    DataType type        = DataType::UNKNOWN; ///< Of the elements, if it matters. Many types share a program.
    size_t   plain_index = 0;                 ///< PLAIN_INDEX of index.cl.
    bool     only_adds   = false;             ///< ONLY_ADDS of element.cl and reduce.cl.
    int      format      = 0;                 ///< FORMAT of decode.cl.
    bool     is_general  = false;             ///< With 64-bit offsets and unaligned elements. A recipe sets it.
};

/// The texts of a family, to be joined.
std::vector<const char *> sources_of(Family family);

/// The local memory that a work-group needs, in bytes.
size_t local_memory_of(Family family, size_t group_size);

/// The work-items of each group, or 0 if the device has too little local memory for one.
size_t group_size_of(Family family, const Limits &limits);

/// Programs of one family are the same if these are.
std::string build_options(const Program &program, const Limits &limits);
}}} // namespace arm_compute::sheaf::gpu
