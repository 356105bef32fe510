#pragma once

#include "src/cpu/RangeKernel.h"
#include "src/cpu/gather/GatherTiles.h"
#include "src/cpu/index/Resolver.h"
#include "src/cpu/ukernels/gather/Jobs.h"

#include <atomic>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Copies table to stream over any nest, a plain copy_nest() included: each tile resolves its indices to offsets, and
/// then moves blocks.
class GatherKernel : private RangeKernel
{
public:
    /// `nest` is not empty.
    void configure(const plan::IndexPlan &plan, const plan::LoopNest &nest);

    /// Returns false if it met a bad index.
    bool gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream)
    {
        _table   = table;
        _indices = indices;
        _stream  = stream;
        _failed.store(false, std::memory_order_relaxed);
        schedule();
        return !_failed.load(std::memory_order_relaxed);
    }

private:
    const char *name() const override;
    void        run_steps(size_t begin, size_t end, const ThreadInfo &info) override;

    const uint8_t     *_table   = nullptr;
    const uint8_t     *_indices = nullptr;
    uint8_t           *_stream  = nullptr;
    std::atomic<bool>  _failed{false};
    Kernel<MoveBlocks> _move;
    Kernel<MoveBlocks> _move_with_holes;
    Resolver           _resolver;
    GatherTiles        _tiles;
};
}}} // namespace arm_compute::sheaf::cpu
