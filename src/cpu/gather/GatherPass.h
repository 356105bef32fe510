#pragma once

#include "src/cpu/RangeKernel.h"

#include <atomic>
#include <cstdint>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// One way to carry out a gather. It may give up part of the way: a gather only writes its output, so another pass can
/// start afresh.
class GatherPass : protected RangeKernel
{
public:
    /// Returns whether the output is complete.
    virtual bool gather(const uint8_t *table, const uint8_t *indices, uint8_t *stream)
    {
        _table   = table;
        _indices = indices;
        _stream  = stream;
        _gave_up.store(false, std::memory_order_relaxed);
        schedule();
        return !has_given_up();
    }

protected:
    const char *name() const final { return "Gather"; }

    void give_up() { _gave_up.store(true, std::memory_order_relaxed); }
    bool has_given_up() const { return _gave_up.load(std::memory_order_relaxed); }

    const uint8_t *_table   = nullptr;
    const uint8_t *_indices = nullptr;
    uint8_t       *_stream  = nullptr;

private:
    std::atomic<bool> _gave_up{false};
};
}}} // namespace arm_compute::sheaf::cpu
