#pragma once

#include "src/cpu/topk/RowFormat.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Writes the values and indices of `rows` rows of a tile, given their winners' positions.
using ResultWriter = void (*)(const RowFormat &format, Row first, size_t rows, const size_t *positions);

/// The j-th position of row r is positions[j * Step + r], where Step is 1 or tile_width.
template <size_t Step>
ResultWriter writer_for(const RowFormat &format);
}}} // namespace arm_compute::sheaf::cpu
