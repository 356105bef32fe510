#pragma once

#include "src/cpu/scatter/ScatterKernel.h"
#include "src/cpu/scatter/Split.h"

#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Every function but Mean. Its window is the parts of all lanes.
class CombineKernel final : public ScatterKernel
{
public:
    void configure(const plan::ScatterPlan &plan, const plan::LoopNest &nest, const TableFacts &table) override;

private:
    const char *name() const override;
    void        copy_and_apply(FirstCopy *first_copy) override;
    void        run_steps(size_t begin, size_t end, const ThreadInfo &info) override;

    void choose_direct(const plan::ScatterPlan &plan, const plan::LoopNest &nest);

    /// Both return false for a bad index.
    bool write_identity(const Lanes::Cursor &lane, const Share &share, uint8_t *cells) const;
    bool apply(const Lanes::Cursor &lane, const Share &share, uint8_t *cells) const;

    uint8_t *open_private_table(size_t part);
    void     merge_private_tables();

    Kernel<CombineBlocks> _combine;
    Kernel<CombineDirect> _direct;
    Kernel<FillBlocks>    _fill;
    uint64_t              _direct_limit = 0;
    uint64_t              _identity     = 0;
    bool                  _drops_self   = false;
    Split                 _split;

    size_t           _slab_bytes  = 0; ///< If not 0, the lanes tile the table, and each can copy its own slab.
    size_t           _dense_bytes = 0;
    const FirstCopy *_slab_copy   = nullptr;

    Kernel<CombineBlocks>               _merge;
    std::vector<uint8_t>                _private_tables;
    std::array<bool, Split::most_parts> _is_open{};
};
}}} // namespace arm_compute::sheaf::cpu
