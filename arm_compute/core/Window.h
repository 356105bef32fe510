#pragma once

#include "arm_compute/core/Coordinates.h"
#include "arm_compute/core/TensorShape.h"

#include <cstdint>

namespace arm_compute { inline namespace sheaf {

/// A range of positions in each dimension: what a loop visits, or the part of a kernel's work that one call does.
class SHEAF_API Window
{
public:
    static constexpr size_t DimX = 0;
    static constexpr size_t DimY = 1;
    static constexpr size_t DimZ = 2;
    static constexpr size_t DimW = 3;

    /// The positions start, start + step, ... that lie below end. The step is positive, except in
    /// Dimension(0, 0, 0), which keeps an Iterator still along a dimension.
    class Dimension
    {
    public:
        constexpr Dimension(int64_t start = 0, int64_t end = 1, int64_t step = 1)
            : _start(start), _end(end), _step(step)
        {}

        constexpr int64_t start() const { return _start; }
        constexpr int64_t end() const { return _end; }
        constexpr int64_t step() const { return _step; }

    private:
        int64_t _start;
        int64_t _end;
        int64_t _step;
    };

    constexpr const Dimension &operator[](size_t dimension) const { return _dimensions[dimension]; }
    constexpr const Dimension &x() const { return _dimensions[DimX]; }
    constexpr const Dimension &y() const { return _dimensions[DimY]; }
    constexpr const Dimension &z() const { return _dimensions[DimZ]; }

    /// Throws if the end lies before the start, or the step would never reach it.
    void set(size_t dimension, const Dimension &range);

    /// For programs written against ACL. There is nothing left to check, since set() refuses a bad range.
    void validate() const {}

    /// Covers every element of `shape`, in the dimensions from `first_dimension` up.
    void use_tensor_dimensions(const TensorShape &shape, size_t first_dimension = DimX);

    constexpr size_t num_iterations(size_t dimension) const
    {
        const Dimension &range  = _dimensions[dimension];
        const auto       length = static_cast<size_t>(range.end() - range.start());
        const auto       step   = static_cast<size_t>(range.step());
        return step <= 1 ? length : (length + step - 1) / step;
    }

    size_t num_iterations_total() const;

    /// Piece `id` of `total` along a dimension. The pieces tile the window, and differ by at most one step.
    Window split_window(size_t dimension, size_t id, size_t total) const;

private:
    std::array<Dimension, MAX_DIMS> _dimensions{};
};

}} // namespace arm_compute::sheaf
