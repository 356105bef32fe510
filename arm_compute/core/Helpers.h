#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Window.h"

namespace arm_compute { inline namespace sheaf {

/// A pointer that execute_window_loop() moves over a tensor's elements, whatever their layout.
class SHEAF_API Iterator
{
public:
    /// Points to the window's first position. Throws if the tensor has no memory.
    Iterator(const ITensor *tensor, const Window &window);

    uint8_t *ptr() const { return _first + offset(); }

    /// The distance from the tensor's first element, in bytes.
    int64_t offset() const { return _offsets[0]; }

    /// Takes one step in a dimension, and returns to the start of those inside it.
    void increment(size_t dimension)
    {
        _offsets[dimension] += _steps[dimension];
        for (size_t inner = 0; inner < dimension; ++inner)
            _offsets[inner] = _offsets[dimension];
    }

private:
    uint8_t                      *_first;
    std::array<int64_t, MAX_DIMS> _steps{};
    std::array<int64_t, MAX_DIMS> _offsets{};
};

/// Calls `visit(coordinates)` at each position of the window, dimension 0 fastest, and moves the iterators along.
template <typename Visit, typename... Iterators>
void execute_window_loop(const Window &window, Visit &&visit, Iterators &&...iterators)
{
    if (window.num_iterations_total() == 0)
        return;
    Coordinates position;
    for (size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
        position.set(dimension, window[dimension].start());
    for (;;)
    {
        visit(static_cast<const Coordinates &>(position));
        size_t dimension = 0;
        while ((position[dimension] += window[dimension].step()) >= window[dimension].end())
        {
            position[dimension] = window[dimension].start();
            if (++dimension == MAX_DIMS)
                return;
        }
        (iterators.increment(dimension), ...);
    }
}

}} // namespace arm_compute::sheaf
