#include "arm_compute/core/Window.h"

#include "src/core/Saturating.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf {

void Window::set(size_t dimension, const Dimension &range)
{
    check_dimension(dimension);
    if (range.end() < range.start() || range.step() < (range.end() == range.start() ? 0 : 1))
        throw_error("Window: a dimension needs a positive step, and an end that is not before its start");
    _dimensions[dimension] = range;
}

void Window::use_tensor_dimensions(const TensorShape &shape, size_t first_dimension)
{
    for (size_t dimension = first_dimension; dimension < shape.rank(); ++dimension)
        set(dimension, Dimension(0, static_cast<int64_t>(shape[dimension])));
}

size_t Window::num_iterations_total() const
{
    size_t total = 1;
    for (size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
        total = saturating_multiply(total, num_iterations(dimension));
    return total;
}

Window Window::split_window(size_t dimension, size_t id, size_t total) const
{
    check_dimension(dimension);
    if (id >= total)
        throw_error("Window: the number of a piece must be below the number of pieces");

    const Dimension &whole    = _dimensions[dimension];
    const size_t     steps    = num_iterations(dimension);
    const auto       start_of = [&](size_t piece)
    {
        const size_t steps_before = piece * (steps / total) + std::min(piece, steps % total);
        return std::min(whole.start() + static_cast<int64_t>(steps_before) * whole.step(), whole.end());
    };
    Window piece                 = *this;
    piece._dimensions[dimension] = Dimension(start_of(id), start_of(id + 1), whole.step());
    return piece;
}

}} // namespace arm_compute::sheaf
