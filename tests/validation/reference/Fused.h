/// \file
/// GatherDequantize and GatherReduce, written out as plainly as possible.
#pragma once

#include "tests/validation/fused/FusedCase.h"
#include "tests/validation/reference/Reference.h"

namespace validation {

/// The operands of a call, in the order of its arguments.
enum FusedSlot : uint8_t
{
    the_table,
    the_scales,
    the_zero_points,
    the_indices,
    the_segments,
    the_weights,
    the_dst,
    the_winners,
    fused_slots
};

/// Those that a case lacks are empty.
using FusedArrays = std::vector<Array>;

/// How a packed format divides a row.
struct Blocks
{
    size_t              values;
    size_t              bytes;
    size_t              trailer = 0;
    std::vector<size_t> halves  = {}; ///< Where a GGUF block has its F16 numbers.
};

Blocks blocks_of(TableFormat format);

/// Sets the outputs from the inputs, and returns nowhere. Or returns the ordinal of the index that fails the run.
size_t complete_by_reference(const FusedCase &test, FusedArrays &arrays);

} // namespace validation
