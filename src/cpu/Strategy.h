#pragma once

#include <cstdint>
#include <string>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The ways in which work gets done. A run notes each one that did some of it; one that declined is not noted.
/// docs/architecture.md says what each takes.
#define SHEAF_EACH_STRATEGY(ENTRY)                                                                                     \
    ENTRY(repeated_indices), ENTRY(few_blocks), ENTRY(shuffle), ENTRY(column_strips), ENTRY(lookup), ENTRY(direct),    \
        ENTRY(general), ENTRY(dense_sums), ENTRY(hashed_sums), ENTRY(prefetch), ENTRY(streaming), ENTRY(slab_copy),    \
        ENTRY(by_cells), ENTRY(by_columns), ENTRY(private_tables), ENTRY(best_only), ENTRY(float_network),             \
        ENTRY(network), ENTRY(transposed), ENTRY(block_maxima), ENTRY(shared_rows), ENTRY(shortlist),                  \
        ENTRY(decoded_first), ENTRY(sorted_by_id), ENTRY(in_place), ENTRY(short_segments)

enum class Strategy : uint8_t
{
#define SHEAF_ENTRY(name) name
    SHEAF_EACH_STRATEGY(SHEAF_ENTRY)
#undef SHEAF_ENTRY
};

/// A bit for each Strategy.
using Strategies = uint64_t;

/// Such as "repeated_indices+general".
std::string name_of(Strategies strategies);
}}} // namespace arm_compute::sheaf::cpu
