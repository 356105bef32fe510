#pragma once

#include "src/plan/LoopNest.h"

#include <array>
#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The most indices that are resolved at once. Their offsets and bases take 8 KiB, a quarter of a small L1.
constexpr size_t chunk_capacity = 512;

/// Offsets in bytes, one for each step of a chunk.
struct alignas(64) Offsets : std::array<uint64_t, chunk_capacity>
{};

/// The steps of a nest that micro-kernels work along, cut into chunks.
///
/// A short innermost loop would make short calls. So loops that continue one another in the stream, and that continue
/// or repeat the indices, are folded into one run even if the table jumps between them.
struct IndexRun
{
    /// Takes `loops[level]`, and the loops outside it that fold with it, out of `loops`. If there is no such level, the
    /// run has one step. The order of steps is kept. A chunk gets at most `most_steps`, which is at least 1.
    IndexRun(plan::Loops &loops, size_t level, size_t most_steps = chunk_capacity);

    /// Fewer than `chunk_steps` only in the last chunk.
    size_t steps_in(size_t chunk) const { return chunk + 1 == chunks.count ? last_chunk_steps : chunk_steps; }

    size_t index_step() const { return folded[0].index; }
    size_t stream_step() const { return folded[0].stream; }

    /// How far the table moves within a chunk, apart from the indices.
    size_t table_reach() const;

    plan::Loops folded; ///< The loops within a whole chunk, innermost first.
    plan::Loop  chunks;
    size_t      chunk_steps;
    size_t      last_chunk_steps;
    size_t      index_period; ///< After this many steps the indices repeat, as when short rows share one list.
};

/// Writes the table offsets of the first `count` steps of some loops.
void list_table_offsets(uint64_t *offsets, const plan::Loops &loops, size_t count);
}}} // namespace arm_compute::sheaf::cpu
