#pragma once

#include "src/cpu/gather/GatherPass.h"
#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/gather/Specs.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// The pass for many short rows that share their indices, as in a channel shuffle.
///
/// Each run compiles the indices into byte shuffles: every 16-byte piece of a result is drawn from a few 16-byte
/// sources in its row. It gives up, before moving anything, if the indices are too scattered for that to pay.
class ShuffleGather : public GatherPass
{
public:
    /// Returns whether this pass suits the nest.
    bool configure(const plan::IndexPlan &plan, const plan::LoopNest &nest);

    bool gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream) override;

private:
    struct Piece
    {
        size_t                     offset;
        const Kernel<ShuffleRows> *shuffle;
        const ShuffleSource       *sources;
    };

    void run_steps(size_t begin, size_t end, const ThreadInfo &info) override;
    void shuffle(uint8_t *stream, const uint8_t *table, size_t bundles) const;

    bool   compile(const uint8_t *indices);
    size_t cover(const std::array<size_t, ShuffleSource::bytes> &wanted, ShuffleSource *sources) const;

    Resolver   _resolver;
    size_t     _block = 0;
    size_t     _picks = 0; ///< Indices in a row.
    plan::Loop _row;
    size_t     _bundle_rows  = 1; ///< Rows too short for a piece are bundled, and shuffled as one.
    size_t     _bundle_reach = 0; ///< The bytes of table that a bundle may read.
    size_t     _tile_rows    = 0;

    plan::Loops                        _tiles;
    std::array<Kernel<ShuffleRows>, 4> _kernels; ///< For 1, 2, 4 and 8 sources.
    std::vector<Piece>                 _pieces;
    std::vector<ShuffleSource>         _sources;
};
}}} // namespace arm_compute::sheaf::cpu
