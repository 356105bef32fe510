#pragma once

#include "src/cpu/Run.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Lays buffers out one after the other, each on a cache line of its own. A size that overflows stays at SIZE_MAX.
class WorkspaceLayout
{
public:
    /// Returns the buffer's offset.
    size_t add(size_t count, size_t element_size)
    {
        const size_t offset = _size;
        _size = Resources::in_whole_lines(saturating_add(offset, saturating_multiply(count, element_size)));
        return offset;
    }

    size_t size() const { return _size; }

private:
    size_t _size = 0;
};
}}} // namespace arm_compute::sheaf::cpu
