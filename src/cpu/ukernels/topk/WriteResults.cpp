// A load and two stores for each winner. This is scalar code, so only the portable set has it.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/topk/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_PORTABLE)
namespace {
template <typename Element, typename Index>
SHEAF_INLINE void write_each(Row row, const RowLoop along, const RowLoop across, size_t rows, const size_t *positions,
                             size_t step, bool has_values)
{
    for (const size_t *const end = positions + rows; positions != end; ++positions)
    {
        const auto write = [&](size_t place) __attribute__((always_inline))
        {
            const size_t position = positions[place * step];
            store(row.indices + place * along.indices, static_cast<Index>(position));
            if (has_values)
                store(row.values + place * along.values, load<Element>(row.src + position * along.src));
        };
        size_t place = 0;
        for (; place + 4 <= along.count; place += 4)
        {
            write(place);
            write(place + 1);
            write(place + 2);
            write(place + 3);
        }
        for (; place < along.count; ++place)
            write(place);
        row = {row.src + across.src, row.values + across.values, row.indices + across.indices};
    }
}

template <typename Element, typename Index>
void write_results(const Row &first, const RowLoop &along, const RowLoop &across, size_t rows, const size_t *positions,
                   size_t step)
{
    const RowLoop dense{along.count, sizeof(Element), sizeof(Element), sizeof(Index)};
    const bool    is_dense = along.src == dense.src && along.values == dense.values && along.indices == dense.indices;
    // The usual cases are compiled with what they know.
    if (along.count == 1)
        write_each<Element, Index>(first, {1, along.src, 0, 0}, across, rows, positions, 0, first.values != nullptr);
    else if (is_dense && step == tile_width)
        write_each<Element, Index>(first, dense, across, rows, positions, tile_width, true);
    else if (is_dense && rows == 1)
        write_each<Element, Index>(first, dense, across, 1, positions, 1, true);
    else
        write_each<Element, Index>(first, along, across, rows, positions, step, first.values != nullptr);
}
} // namespace
#endif

template <>
KernelList<WriteResults> kernels<WriteResults, this_isa>()
{
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_ENTRY(bits, index_bits)                                                                                  \
    {"write_" #bits "bit_with_s" #index_bits,                                                                          \
     {(bits) / 8, (index_bits) / 8},                                                                                   \
     write_results<uint##bits##_t, int##index_bits##_t>}
#define SHEAF_ENTRIES(bits) SHEAF_ENTRY(bits, 32), SHEAF_ENTRY(bits, 64)
    static constexpr MicroKernel<WriteResults> list[] = {SHEAF_ENTRIES(8), SHEAF_ENTRIES(16), SHEAF_ENTRIES(32),
                                                         SHEAF_ENTRIES(64)};
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
#else
    return {};
#endif
}
}}} // namespace arm_compute::sheaf::cpu
