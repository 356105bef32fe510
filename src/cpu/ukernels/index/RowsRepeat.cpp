// Each row is compared with its first index, a vector at a time. A ragged end overlaps the vector before it.
#include "src/cpu/ukernels/Copy.h"
#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <typename Index, size_t Bytes = move_bytes>
bool rows_repeat(const uint8_t *indices, size_t row_bytes, size_t step, size_t rows)
{
    if constexpr (Bytes > 16)
    {
        if (row_bytes < Bytes)
        {
            return rows_repeat<Index, Bytes / 2>(indices, row_bytes, step, rows);
        }
    }
    using Part = Vector<Index, Bytes / sizeof(Index)>;
    // Testing costs more than comparing, so it is done once for several rows.
    constexpr size_t rows_per_test = 16;
    while (rows > 0)
    {
        Part differences{};
        for (size_t left = min(rows, rows_per_test); left > 0; --left, --rows, indices += step)
        {
            const Part     first  = Part{} + load<Index>(indices);
            const auto     differ = [&](const uint8_t *at) { return load<Part>(at) ^ first; };
            const uint8_t *at     = indices;
#pragma GCC unroll 2
            for (const uint8_t *const end = at + row_bytes / (4 * Bytes) * (4 * Bytes); at != end; at += 4 * Bytes)
            {
#if defined(SHEAF_ISA_NEON)
                // Arm cores follow this stream by themselves.
                const uint8x16x4_t line  = vld1q_u8_x4(at);
                const auto         other = [&](size_t part) { return bit_cast<Part>(line.val[part]) ^ first; };
#else
                prefetch_lines<4 * Bytes>(at, 2 * prefetch_distance);
                const auto other = [&](size_t part) { return differ(at + part * Bytes); };
#endif
                differences |= (other(0) | other(1)) | (other(2) | other(3));
            }
            if (row_bytes % (4 * Bytes) != 0)
            {
                prefetch_lines<4 * Bytes>(at, 2 * prefetch_distance);
                for (const uint8_t *last = indices + row_bytes - Bytes; at < last; at += Bytes)
                    differences |= differ(at);
                differences |= differ(indices + row_bytes - Bytes);
            }
        }
        Vector<Index> whole{};
        std::memcpy(&whole, &differences, Bytes);
        if (any_bit(whole))
        {
            return false;
        }
    }
    return true;
}
} // namespace
#endif

template <>
KernelList<RowsRepeat> kernels<RowsRepeat, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
    static constexpr MicroKernel<RowsRepeat> list[] = {
        {"rows_repeat_8bit", 1, rows_repeat<uint8_t>},
        {"rows_repeat_16bit", 2, rows_repeat<uint16_t>},
        {"rows_repeat_32bit", 4, rows_repeat<uint32_t>},
        {"rows_repeat_64bit", 8, rows_repeat<uint64_t>},
    };
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
