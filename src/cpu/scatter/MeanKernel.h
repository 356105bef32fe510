#pragma once

#include "src/cpu/scatter/ScatterKernel.h"

#include <cstdlib>
#include <memory>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Mean needs a wide sum and a count for each cell, but its cost must follow the updates. So a lane's cells get their
/// sums as they are first met, through a hash table, and a last pass over those cells divides.
/// Its window is groups of lanes. Each has its own workspace, which serves one lane after another.
class MeanKernel final : public ScatterKernel
{
public:
    void configure(const plan::ScatterPlan &plan, const plan::LoopNest &nest, const TableFacts &table) override;

private:
    /// Starts as zeros, and only grows. Each run leaves the buckets empty again.
    template <typename T>
    class Workspace
    {
    public:
        void reserve(size_t count);
        T   &operator[](size_t number) const { return _items[number]; }

    private:
        std::unique_ptr<T[], void (*)(void *)> _items{nullptr, std::free};
        size_t                                 _count = 0;
    };

    const char *name() const override;
    void        copy_and_apply(FirstCopy *first_copy) override;
    void        run_steps(size_t begin, size_t end, const ThreadInfo &info) override;

    void choose_buckets(const plan::LoopNest &nest);

    /// Returns false for a bad index.
    bool add_up(const Lanes::Cursor &lane, Tally &tally) const;

    /// Turns offsets in the table into offsets in the sums, and counts the updates.
    template <bool MayCollide>
    void find_sums(Pairs &pairs, Tally &tally) const;

    Kernel<FillBlocks>    _fill;
    Kernel<CombineBlocks> _add;
    Kernel<FinishMean>    _finish;
    uint64_t              _identity  = 0;
    uint64_t              _own_terms = 0; ///< 1 with include_self, or else 0.
    size_t                _elements  = 0; ///< In a block.
    size_t                _sum_bytes = 0; ///< For a block.

    size_t _lanes_per_group = 0;
    size_t _bucket_count    = 0; ///< In each group.
    int    _block_bits      = 0;
    bool   _may_collide     = false;

    Workspace<MeanBucket> _buckets;
    Workspace<uint64_t>   _used;
    Workspace<uint8_t>    _sums;
};
}}} // namespace arm_compute::sheaf::cpu
