#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Lays buffers out one after the other, each on a cache line of its own.
class Layout
{
public:
    /// Returns the buffer's offset. Throws std::bad_alloc if the sum overflows.
    size_t add(size_t count, size_t element_size);

    size_t size() const { return _size; }

private:
    size_t _size = 0;
};

/// Scratch memory in equal slots, which pieces of work borrow.
///
/// A thread's id is only a hint, because another thread may raise the scheduler's count after the slots were made.
/// A piece that finds none free waits for one.
class Workspace
{
    struct Slot;

public:
    /// Allocates only if there are too few slots or they are too small. No slot may be on loan.
    void reserve(size_t slots, size_t bytes);

    class Loan
    {
    public:
        Loan(Workspace &workspace, size_t thread_id);
        Loan(const Loan &)            = delete;
        Loan &operator=(const Loan &) = delete;
        ~Loan() { _slot->is_lent.store(false, std::memory_order_release); }

        uint8_t *memory() const { return _slot->lines[0].bytes; }

    private:
        Slot *_slot;
    };

private:
    struct alignas(64) Line
    {
        uint8_t bytes[64];
    };

    struct alignas(Line) Slot
    {
        std::atomic<bool>       is_lent{false};
        std::unique_ptr<Line[]> lines;
    };

    friend class Layout;

    std::vector<Slot> _slots;
    size_t            _bytes = 0;
};
}}} // namespace arm_compute::sheaf::cpu
