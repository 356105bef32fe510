#pragma once

#include "src/cpu/fused/Lists.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Consecutive picks as a micro-kernel reads them: resolved, side by side, and without those that are ignored.
class PickWindow
{
public:
    PickWindow(const Picks &picks, bool wants_numbers) : _picks(picks), _wants_numbers(wants_numbers) {}

    /// Takes up to window_picks picks, whose row numbers are multiplied by `stride`. Returns false at a bad index.
    bool open(size_t begin, size_t end, size_t stride);

    bool has_holes() const { return _has_holes; }

    /// How many picks were kept before this one.
    size_t place_of(size_t pick) const { return _has_holes ? _kept_before[pick - _begin] : pick - _begin; }

    /// These are followed by farthest_ahead more.
    const uint64_t *rows_from(size_t place) const { return &_rows[place]; }
    const int32_t  *numbers_from(size_t place) const { return _numbers.data() + place; }
    const uint8_t  *weights_from(size_t place) const
    {
        return _weights == nullptr ? nullptr : _weights + place * sizeof(float);
    }

private:
    void close_holes(size_t count);

    const Picks   &_picks;
    bool           _wants_numbers;
    bool           _has_holes = false;
    size_t         _begin     = 0;
    const uint8_t *_weights   = nullptr;

    Offsets                              _rows;
    std::array<float, window_picks>      _collected_weights;
    std::array<int32_t, window_picks>    _numbers;
    std::array<uint16_t, chunk_capacity> _kept_before;
};
}}} // namespace arm_compute::sheaf::cpu
