#pragma once

#include "src/plan/LoopNest.h"

#include <array>
#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The most indices that are resolved at once. Their offsets and the bias take 8 KiB, a quarter of a small L1.
constexpr size_t chunk_capacity = 512;

/// Table offsets in bytes, one for each index of a chunk.
struct alignas(64) Offsets : std::array<uint64_t, chunk_capacity>
{};

/// The run of indices that micro-kernels work along, cut into chunks.
///
/// A short innermost loop would make short calls. So loops that continue one another in indices and stream are folded
/// into one line, even if the table jumps between them: `bias` holds the table offset of each step of a chunk.
struct Line
{
    /// Takes `loops[level]`, and the loops outside it that fold with it, out of `loops`. If there is no such level, the
    /// line has one step. The order of steps is kept. A chunk gets at most `most_steps`, which is at least 1.
    void take_from(plan::Loops &loops, size_t level, size_t most_steps = chunk_capacity);

    /// The steps in one chunk: fewer than `chunk_steps` only in the last.
    size_t steps_in(size_t chunk) const { return chunk + 1 == chunks.count ? last_chunk_steps : chunk_steps; }

    size_t     index_step       = 0;
    size_t     stream_step      = 0;
    size_t     chunk_steps      = 0;
    size_t     last_chunk_steps = 0;
    bool       moves_table      = false; ///< Whether any loop of the line has a table stride.
    plan::Loop chunks;
    Offsets    bias;
};
}}} // namespace arm_compute::sheaf::cpu
