// A true division for every element: multiplying by a reciprocal would round twice.
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
template <typename T>
void finish_integers(uint8_t *table, const MeanCell *cells, const uint8_t *sums, size_t count, size_t elements)
{
    for (size_t i = 0; i < count; ++i)
    {
        const MeanCell cell = cells[i];
        for (size_t element = 0; element < elements; ++element, sums += sizeof(uint64_t))
        {
            store(table + cell.offset + element * sizeof(T),
                  static_cast<T>(floored_mean(load<uint64_t>(sums), std::is_signed_v<T>, cell.terms)));
        }
    }
}

template <typename T>
void finish_floats(uint8_t *table, const MeanCell *cells, const uint8_t *sums, size_t count, size_t elements)
{
    using Sum              = std::conditional_t<is_half<T>, float, T>;
    constexpr size_t lanes = vector_bytes / sizeof(Sum);
    for (size_t i = 0; i < count; ++i)
    {
        const auto terms = static_cast<Sum>(cells[i].terms);
        uint8_t   *mean  = table + cells[i].offset;
        size_t     left  = elements;
        for (; left >= lanes; left -= lanes, sums += vector_bytes, mean += lanes * sizeof(T))
        {
            if constexpr (is_half<T>)
            {
                store(mean, rounded<lanes>(load<Vector<Sum>>(sums) / terms, T{}));
            }
            else
            {
                store(mean, load<Vector<Sum>>(sums) / terms);
            }
        }
        for (; left > 0; --left, sums += sizeof(Sum), mean += sizeof(T))
        {
            if constexpr (is_half<T>)
            {
                store(mean, rounded(load<Sum>(sums) / terms, T{}));
            }
            else
            {
                store(mean, load<Sum>(sums) / terms);
            }
        }
    }
}

template <typename T>
void finish_mean(uint8_t *table, const MeanCell *cells, const uint8_t *sums, size_t count, size_t elements)
{
    if constexpr (std::is_integral_v<T>)
    {
        finish_integers<T>(table, cells, sums, count, elements);
    }
    else
    {
        finish_floats<T>(table, cells, sums, count, elements);
    }
}
} // namespace

template <>
KernelList<FinishMean> kernels<FinishMean, this_isa>()
{
#define SHEAF_ENTRY(name, function, element, T) {name #element, Element::element, finish_mean<T>}
    static constexpr MicroKernel<FinishMean> list[] = {SHEAF_EACH_ELEMENT(SHEAF_ENTRY, "finish_mean_", FUNCTION_MEAN)};
#undef SHEAF_ENTRY
    return list_of(list);
}
}}} // namespace arm_compute::sheaf::cpu
