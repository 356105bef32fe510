// A square at a time. Ragged edges overlap the square before them.
#include "src/cpu/ukernels/topk/Squares.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename T, size_t Squares>
SHEAF_INLINE void transpose_squares(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step)
{
    Vector<T, Squares * side<T>> lines[side<T>];
    load_squares(lines, from, from_step);
    transpose_in_place(lines);
#pragma GCC unroll 16
    for (size_t line = 0; line < side<T>; ++line)
    {
        store(to + line * to_step, lines[line]);
    }
}

template <typename T>
void transpose(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t rows, size_t columns)
{
    constexpr size_t height = lanes_of<T> < tile_width ? lanes_of<T> : tile_width;
    if (rows < height || columns < side<T>)
    {
        // The longer side is the inner loop.
        const bool   is_tall = rows > columns;
        const size_t length  = max(rows, columns);
        const size_t to_next = is_tall ? sizeof(T) : to_step, from_next = is_tall ? from_step : sizeof(T);
        for (size_t line = 0; line < min(rows, columns); ++line)
        {
            uint8_t *const       target = to + line * (is_tall ? to_step : sizeof(T));
            const uint8_t *const source = from + line * (is_tall ? sizeof(T) : from_step);
#pragma GCC unroll 8
            for (size_t at = 0; at < length; ++at)
                store(target + at * to_next, load<T>(source + at * from_next));
        }
        return;
    }
    const size_t ragged = columns % side<T>;
    for (size_t next_row = 0; next_row < rows; next_row += height)
    {
        const size_t   row    = min(next_row, rows - height);
        uint8_t       *target = to + row * sizeof(T);
        const uint8_t *source = from + row * from_step;
        if (ragged != 0)
        {
            transpose_squares<T, height / side<T>>(target, to_step, source, from_step);
            target += ragged * to_step;
            source += ragged * sizeof(T);
        }
        for (const uint8_t *const end = source + (columns - ragged) * sizeof(T); source != end; source += 16)
        {
            transpose_squares<T, height / side<T>>(target, to_step, source, from_step);
            target += side<T> * to_step;
        }
    }
}
} // namespace

template <>
KernelList<Transpose> kernels<Transpose, this_isa>()
{
    static constexpr MicroKernel<Transpose> list[] = {
        {"transpose_8bit", 1, transpose<uint8_t>},
        {"transpose_16bit", 2, transpose<uint16_t>},
        {"transpose_32bit", 4, transpose<uint32_t>},
        {"transpose_64bit", 8, transpose<uint64_t>},
    };
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
