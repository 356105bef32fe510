#include "src/cpu/topk/Workspace.h"

#include <new>
#include <thread>

namespace arm_compute { inline namespace sheaf { namespace cpu {
size_t Layout::add(size_t count, size_t element_size)
{
    constexpr size_t line   = sizeof(Workspace::Line);
    const size_t     offset = _size;
    if (count > (SIZE_MAX / 2 / line * line - offset) / element_size)
    {
        throw std::bad_alloc();
    }
    _size += (count * element_size + line - 1) / line * line;
    return offset;
}

void Workspace::reserve(size_t slots, size_t bytes)
{
    if (slots <= _slots.size() && bytes <= _bytes)
    {
        return;
    }
    std::vector<Slot> made(slots);
    for (Slot &slot : made)
    {
        slot.lines.reset(new Line[bytes / sizeof(Line)]); // NOLINT(modernize-make-unique): it would write every page.
    }
    _slots = std::move(made);
    _bytes = bytes;
}

Workspace::Loan::Loan(Workspace &workspace, size_t thread_id)
{
    const size_t slots = workspace._slots.size();
    for (size_t tries = 0, number = thread_id;; ++number)
    {
        number = number < slots ? number : 0;
        _slot  = &workspace._slots[number];
        if (!_slot->is_lent.exchange(true, std::memory_order_acquire))
        {
            return;
        }
        if (++tries >= slots)
        {
            std::this_thread::yield();
        }
    }
}
}}} // namespace arm_compute::sheaf::cpu
