#include "src/cpu/topk/ResultWriter.h"

#include "src/cpu/CopyElements.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename Element, typename Index, size_t Step>
void write_rows(const RowFormat &format, Row row, size_t rows, const size_t *positions)
{
    const RowLoop across = format.across;

    const auto write_all = [&](const RowLoop along, size_t k, bool has_values) __attribute__((always_inline))
    {
        for (const size_t *const end = positions + rows; positions != end; ++positions, row = row.moved(across, 1))
        {
            const auto write = [&](size_t place) __attribute__((always_inline))
            {
                const size_t position = positions[place * Step];
                const auto   index    = static_cast<Index>(position);
                std::memcpy(row.indices + place * along.indices, &index, sizeof(Index));
                if (has_values)
                    std::memcpy(row.values + place * along.values, row.src + position * along.src, sizeof(Element));
            };
            size_t place = 0;
            for (; place + 4 <= k; place += 4)
            {
                write(place);
                write(place + 1);
                write(place + 2);
                write(place + 3);
            }
            for (; place < k; ++place)
                write(place);
        }
    };
    // The two usual cases are compiled with what they know.
    const RowLoop &along = format.along;
    if (format.k == 1)
        write_all(along, 1, row.values != nullptr);
    else if (along.src == sizeof(Element) && along.values == sizeof(Element) && along.indices == sizeof(Index))
        write_all(plan::Loop{format.k, sizeof(Element), sizeof(Index), sizeof(Element)}, format.k, true);
    else
        write_all(along, format.k, row.values != nullptr);
}
} // namespace

template <size_t Step>
ResultWriter writer_for(const RowFormat &format)
{
    return with_element(format.kind.size,
                        [&](auto element) -> ResultWriter
                        {
                            using Element = decltype(element);
                            return format.index_size == 4 ? write_rows<Element, int32_t, Step>
                                                          : write_rows<Element, int64_t, Step>;
                        });
}

template ResultWriter writer_for<1>(const RowFormat &format);
template ResultWriter writer_for<tile_width>(const RowFormat &format);
}}} // namespace arm_compute::sheaf::cpu
