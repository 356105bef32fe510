#pragma once

#include "src/cpu/ukernels/index/Jobs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Copies `count` blocks from `table + offsets[i]` to `dst + i * dst_step`.
struct MoveBlocks
{
    /// Blocks above this size are copied in a loop.
    static constexpr size_t largest_unrolled = 128;

    enum class Mode : uint8_t
    {
        near, ///< The table is in cache.
        far,  ///< It may not be, so blocks are asked for ahead.
        holes ///< An offset may be `hole`, which gives zeros.
    };

    struct Key
    {
        size_t size; ///< A power of two for blocks of just that size, or one more for all sizes up to the next.
        Mode   mode;

        bool operator==(const Key &other) const { return size == other.size && mode == other.mode; }
    };

    using Signature = void(uint8_t *dst, size_t dst_step, const uint8_t *table, const uint64_t *offsets, size_t count,
                           size_t block);
};

using GatherJobs = JobList<MoveBlocks>;
}}} // namespace arm_compute::sheaf::cpu
