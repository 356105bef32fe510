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
        for (size_t row = 0; row < rows; ++row)
        {
            for (size_t column = 0; column < columns; ++column)
            {
                store(to + column * to_step + row * sizeof(T), load<T>(from + row * from_step + column * sizeof(T)));
            }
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
