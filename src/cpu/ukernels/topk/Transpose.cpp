// Squares of 16 bytes a side are transposed by rounds of interleaving. A wider vector holds several squares, one below
// the other, so no shuffle crosses a 16-byte boundary. Ragged edges overlap the square before them.
#include "src/cpu/ukernels/topk/Lanes.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename T>
constexpr size_t side = 16 / sizeof(T);

template <typename T, size_t Half, typename V, size_t... Lane>
SHEAF_INLINE V interleave(V a, V b, std::index_sequence<Lane...> /*numbers*/)
{
    return __builtin_shufflevector(
        a, b, (Lane / side<T> * side<T> + Half * side<T> / 2 + Lane % side<T> / 2 + Lane % 2 * sizeof...(Lane))...);
}

/// 16 bytes from each of `Squares` places.
template <typename V, size_t Squares>
SHEAF_INLINE V load_stacked(const uint8_t *from, [[maybe_unused]] size_t step)
{
#if defined(SHEAF_ISA_AVX512)
    if constexpr (Squares == 4)
    {
        __m512i stack = _mm512_castsi128_si512(load<__m128i>(from));
        stack         = _mm512_mask_broadcast_i32x4(stack, 0x00F0, load<__m128i>(from + step));
        stack         = _mm512_mask_broadcast_i32x4(stack, 0x0F00, load<__m128i>(from + 2 * step));
        return bit_cast<V>(_mm512_mask_broadcast_i32x4(stack, 0xF000, load<__m128i>(from + 3 * step)));
    }
#endif
#if defined(SHEAF_ISA_AVX512) || defined(SHEAF_ISA_AVX2)
    if constexpr (Squares == 2)
    {
        return bit_cast<V>(_mm256_set_m128i(load<__m128i>(from + step), load<__m128i>(from)));
    }
#endif
    return load<V>(from);
}

template <typename T, size_t Squares>
SHEAF_INLINE void transpose_squares(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step)
{
    constexpr size_t count = side<T>;
    constexpr auto   lanes = std::make_index_sequence<Squares * count>();
    using V                = Vector<T, Squares * count>;

    V lines[count];
#pragma GCC unroll 16
    for (size_t line = 0; line < count; ++line)
    {
        lines[line] = load_stacked<V, Squares>(from + line * from_step, count * from_step);
    }
#pragma GCC unroll 4
    for (size_t round = 1; round < count; round *= 2)
    {
        V mixed[count];
#pragma GCC unroll 8
        for (size_t line = 0; line < count / 2; ++line)
        {
            mixed[2 * line]     = interleave<T, 0>(lines[line], lines[line + count / 2], lanes);
            mixed[2 * line + 1] = interleave<T, 1>(lines[line], lines[line + count / 2], lanes);
        }
#pragma GCC unroll 16
        for (size_t line = 0; line < count; ++line)
        {
            lines[line] = mixed[line];
        }
    }
#pragma GCC unroll 16
    for (size_t line = 0; line < count; ++line)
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
