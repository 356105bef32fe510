#pragma once

#include "src/cpu/RangeKernel.h"
#include "src/cpu/topk/TileSelector.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// A TopK that has at least one row and one winner. Its steps are tiles.
///
/// A few long rows would keep few threads busy. Nearly all their time goes on the survey of their blocks, so that
/// is then a kernel of its own, which runs first and whose steps are blocks.
class TopKKernel final : public RangeKernel
{
public:
    void configure(const plan::TopKPlan &plan, const plan::RowNest &nest);

    /// Allocates only if the scheduler has more threads than ever before.
    void select(Row first);

    const char *name() const override { return "TopK"; }

private:
    class Survey final : public RangeKernel
    {
    public:
        explicit Survey(TopKKernel &owner) : _owner(owner) {}

        using RangeKernel::set_range;

        const char *name() const override { return "TopKSurvey"; }

    private:
        void run_steps(size_t begin, size_t end, const ThreadInfo &info) override;

        TopKKernel &_owner;
    };

    void run_steps(size_t begin, size_t end, const ThreadInfo &info) override;
    void reserve_workspace();

    Row          _first{};
    plan::Loops  _tiles; ///< Never none. The innermost steps from one tile to the next.
    size_t       _rows_across = 0;
    TileSelector _selector;

    Survey               _survey{*this};
    std::vector<uint8_t> _bests; ///< The surveys of all rows, or empty if each tile makes its own.

    Workspace _workspace;
    size_t    _scratch_bytes = 0;
    size_t    _most_slots    = 0;
};
}}} // namespace arm_compute::sheaf::cpu
