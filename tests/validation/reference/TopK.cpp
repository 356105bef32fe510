#include "tests/validation/reference/Reference.h"

#include <algorithm>

namespace validation {

Outputs reference_top_k(const Case &test, const Array &src)
{
    struct Entry
    {
        uint64_t bits;
        size_t   index;
    };
    const Format format      = src.format();
    const auto   ranks_below = [&](uint64_t a, uint64_t b)
    { return format.is_nan(b) ? !format.is_nan(a) : format.less(a, b); };
    const auto is_better = [&](const Entry &a, const Entry &b)
    { return test.largest ? ranks_below(b.bits, a.bits) : ranks_below(a.bits, b.bits); };

    const size_t outer  = test.src.part(0, test.axis).product();
    const size_t length = test.src[test.axis];
    const size_t inner  = test.src.from(test.axis + 1).product();
    const auto   k      = static_cast<size_t>(test.k);

    Outputs outputs;
    outputs.dst     = Array(test.indices, test.type);
    outputs.indices = Array(test.indices, test.index_type);
    std::vector<Entry> row(length);
    for (size_t o = 0; o < outer; ++o)
        for (size_t s = 0; s < inner; ++s)
        {
            for (size_t index = 0; index < length; ++index)
                row[index] = {src[(o * length + index) * inner + s], index};
            std::stable_sort(row.begin(), row.end(), is_better);
            for (size_t place = 0; place < k; ++place)
            {
                outputs.dst.set((o * k + place) * inner + s, row[place].bits);
                outputs.indices.set((o * k + place) * inner + s, row[place].index);
            }
        }
    return outputs;
}

} // namespace validation
