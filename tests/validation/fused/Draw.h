#pragma once

#include "tests/validation/framework/Random.h"
#include "tests/validation/fused/FusedCase.h"

#include <vector>

namespace validation {

/// A packed format, or the type of a plain table.
struct Stored
{
    TableFormat format;
    DataType    type = DataType::UNKNOWN;
};

constexpr Stored plain_f32{TableFormat::Plain, DataType::F32};

/// All 19.
std::vector<Stored> all_tables();

/// These two give dense operands, valid S32 indices and F32 results. The width is rounded up to whole blocks.
FusedCase dequantize(Stored table, size_t rows, size_t width, const Shape &indices);
FusedCase reduce(Stored table, size_t rows, size_t width, size_t picks, size_t segments, ScatterFunction function);

/// Draws the table's options and values, the indices' type, policy and range, and how segments are given.
/// For one case in `rarity` it draws the output type and the layouts too.
FusedCase varied(FusedCase test, Random &random, size_t rarity);

} // namespace validation
