#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/Odometer.h"
#include "src/cpu/Run.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The strategy for many short rows that share their indices, as in a channel shuffle.
///
/// Each run compiles the indices into byte shuffles: every 16-byte piece of a result is drawn from a few 16-byte
/// sources in its row.
class ShuffleGather
{
public:
    ShuffleGather() = default;
    ShuffleGather(const plan::LoopNest &nest, const CpuTraits &traits);

    /// Whether the nest suits this strategy.
    explicit operator bool() const { return _tile_rows != 0; }

    /// Declines, before moving anything, if an index has no position or the indices are too scattered for this to pay.
    bool try_gather(const plan::LoopNest &nest, const GatherPointers &first, const Run &run) const;

private:
    struct Program;

    bool   compile(Program &program, const plan::LoopNest &nest, const uint8_t *indices, Isa isa) const;
    size_t cover(const std::array<size_t, ShuffleSource::bytes> &wanted, ShuffleSource *sources) const;
    void   shuffle(const Program &program, const GatherPointers &at, size_t bundles) const;

    plan::Loop _picks; ///< Along a row.
    plan::Loop _row;
    size_t     _bundle_rows  = 1; ///< Rows too short for a piece are bundled, and shuffled as one.
    size_t     _bundle_reach = 0; ///< The bytes of table that a bundle may read.
    size_t     _tile_rows    = 0;
};
}}} // namespace arm_compute::sheaf::cpu
