// Results that stay in dst, for picks whose segments come in any order. A row is two chunks, so no loop runs over it.
#include "src/cpu/ukernels/fused/Values.h"
#include "src/cpu/ukernels/scatter/Operations.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// Replaces each vector of a row by `update(old, its byte in the row)`. The second chunk starts at byte `second`.
/// All loads come before the stores, so the chunks may overlap.
template <size_t Chunk, typename Update>
SHEAF_INLINE void update_row(uint8_t *row, size_t second, const Update &update)
{
    constexpr size_t lanes   = Chunk < float_lanes ? Chunk : float_lanes;
    constexpr size_t vectors = Chunk / lanes;
    const auto byte_of = [&](size_t vector) { return vector / vectors * second + vector % vectors * vector_bytes; };

    FloatLanes results[2 * vectors];
    SHEAF_UNROLL
    for (size_t vector = 0; vector < 2 * vectors; ++vector)
        results[vector] = update(load_lanes<FloatLanes, lanes>(row + byte_of(vector)), byte_of(vector));
    SHEAF_UNROLL
    for (size_t vector = 0; vector < 2 * vectors; ++vector)
        store_lanes<lanes>(row + byte_of(vector), results[vector]);
}

template <int Function, size_t Chunk, bool IsWeighted>
SHEAF_INLINE void combine_each(const LoosePicks picks)
{
    const size_t second = (picks.width - Chunk) * sizeof(float);
    const size_t last   = picks.width * sizeof(float) - 1;
    for (size_t pick = 0; pick < picks.count; ++pick)
    {
        const size_t later_row    = picks.rows[pick + picks.ahead];
        const size_t later_result = picks.ids[pick + picks.ahead] * picks.dst_row;
        prefetch_lines<2 * Chunk * sizeof(float)>(picks.table, later_row);
        prefetch_lines<2 * Chunk * sizeof(float), true>(picks.dst, later_result);
        if constexpr (Chunk > 2)
        {
            prefetch(picks.table + last, later_row);
            prefetch<true>(picks.dst + last, later_result);
        }

        const uint8_t *const row    = picks.table + picks.rows[pick];
        const float          weight = IsWeighted ? load<float>(picks.weights + pick * sizeof(float)) : 1;
        update_row<Chunk>(picks.dst + picks.ids[pick] * picks.dst_row, second,
                          [&](FloatLanes old, size_t at)
                          {
                              const auto       values = load_lanes<FloatLanes, Chunk>(row + at);
                              const FloatLanes term   = IsWeighted ? values * weight : values;
                              return Function == FUNCTION_ADD ? old + term : extreme<Function>(old, term);
                          });
    }
}

template <int Function, size_t Chunk>
[[gnu::flatten]] void combine_rows(const LoosePicks &picks)
{
    if (picks.weights != nullptr)
        combine_each<Function, Chunk, true>(picks);
    else
        combine_each<Function, Chunk, false>(picks);
}

template <size_t Chunk>
[[gnu::flatten]] void divide_row(uint8_t *row, size_t width, float count)
{
    update_row<Chunk>(row, (width - Chunk) * sizeof(float),
                      [&](FloatLanes sums, size_t /*at*/) { return sums / count; });
}
} // namespace

// These wait for memory, so AVX2's serve AVX-512 too.
#if defined(SHEAF_ISA_PORTABLE)
#define SHEAF_EACH_CHUNK(ENTRIES) ENTRIES(1), ENTRIES(2), ENTRIES(4)
#elif defined(SHEAF_ISA_NEON)
#define SHEAF_EACH_CHUNK(ENTRIES) ENTRIES(4), ENTRIES(8), ENTRIES(16), ENTRIES(32)
#else
#define SHEAF_EACH_CHUNK(ENTRIES) ENTRIES(8), ENTRIES(16), ENTRIES(32)
#endif

template <>
KernelList<CombineRows> kernels<CombineRows, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {};
#else
#define SHEAF_ENTRY(name, function, chunk) {name "_in_place_" #chunk, {function, chunk}, combine_rows<function, chunk>}
#define SHEAF_ENTRIES(chunk)                                                                                           \
    SHEAF_ENTRY("add", FUNCTION_ADD, chunk), SHEAF_ENTRY("max", FUNCTION_MAX, chunk),                                  \
        SHEAF_ENTRY("min", FUNCTION_MIN, chunk)
    static constexpr MicroKernel<CombineRows> list[] = {SHEAF_EACH_CHUNK(SHEAF_ENTRIES)};
#undef SHEAF_ENTRIES
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}

template <>
KernelList<DivideRow> kernels<DivideRow, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {};
#else
#define SHEAF_ENTRY(chunk) {"divide_row_" #chunk, chunk, divide_row<chunk>}
    static constexpr MicroKernel<DivideRow> list[] = {SHEAF_EACH_CHUNK(SHEAF_ENTRY)};
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
#undef SHEAF_EACH_CHUNK
}}} // namespace arm_compute::sheaf::cpu
