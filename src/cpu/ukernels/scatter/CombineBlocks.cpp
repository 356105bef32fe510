// The loop of every scatter that has resolved its indices. One call takes hundreds of blocks, so it can afford to
// choose the loop for their size itself.
#include "src/cpu/ukernels/scatter/Blocks.h"
#include "src/cpu/ukernels/scatter/Runs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
template <typename Op>
SHEAF_INLINE void combine_elements(uint8_t *table, const uint64_t *offsets, const uint8_t *stream,
                                   const uint64_t *sources, size_t count)
{
    if (come_in_runs<Op, uint64_t>(reinterpret_cast<const uint8_t *>(offsets), count))
    {
        return combine_runs<Op>(table, offsets, stream, sources, count);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i)
    {
        Op::into(table + offsets[i], load<typename Op::Type>(stream + sources[i]));
    }
}

template <typename Op>
void combine_blocks(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                    size_t count, size_t block)
{
    using T = typename Op::Type;
    if constexpr (Op::has_vectors)
    {
        if (this_isa != Isa::portable && block >= cache_line)
        {
            return combine_lines<Op>(table, offsets, stream, sources, count, block);
        }
        if (block >= 16)
        {
            return combine_vectors<Op>(table, offsets, stream, sources, count, block);
        }
        if (block == sizeof(T))
        {
            return combine_elements<Op>(table, offsets, stream, sources, count);
        }
        if (sizeof(T) < 8 && block >= 8)
        {
            return combine_ends<Op, uint64_t>(table, offsets, stream, sources, count, block);
        }
    }
    for (size_t i = 0; i < count; ++i)
    {
        uint8_t       *cell   = table + offsets[i];
        const uint8_t *update = stream + sources[i];
        for (size_t at = 0; at < block; at += sizeof(T))
        {
            Op::into(cell + at, load<T>(update + at));
        }
    }
}

struct Replace
{
    static constexpr int    function = FUNCTION_UPDATE;
    static constexpr size_t widest   = vector_bytes;

    template <typename V>
    [[gnu::always_inline]] static V vectors(V /*cell*/, V update)
    {
        return update;
    }
};

/// Blocks from the size of T to twice that.
template <typename T>
SHEAF_INLINE void replace_small(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                                size_t count, size_t block)
{
    if (block == sizeof(T))
    {
        return combine_elements<Combine<FUNCTION_UPDATE, T>>(table, offsets, stream, sources, count);
    }
    combine_ends<Replace, T>(table, offsets, stream, sources, count, block);
}

void replace_blocks(uint8_t *table, const uint64_t *offsets, const uint8_t *stream, const uint64_t *sources,
                    size_t count, size_t block)
{
    // So few lines are all in flight at once, with nothing further on to prefetch.
    if (block >= cache_line && count * block <= 4 * prefetch_distance)
    {
        for (size_t i = 0; i < count; ++i)
            copy_any(table + offsets[i], stream + sources[i], block);
        return;
    }
    switch (63 - __builtin_clzll(block))
    {
    case 0: return combine_elements<Combine<FUNCTION_UPDATE, uint8_t>>(table, offsets, stream, sources, count);
    case 1: return replace_small<uint16_t>(table, offsets, stream, sources, count, block);
    case 2: return replace_small<uint32_t>(table, offsets, stream, sources, count, block);
    case 3: return replace_small<uint64_t>(table, offsets, stream, sources, count, block);
    case 4:
    case 5: return combine_vectors<Replace>(table, offsets, stream, sources, count, block);
    default: return combine_lines<Replace>(table, offsets, stream, sources, count, block);
    }
}
} // namespace
#endif

template <>
KernelList<CombineBlocks> kernels<CombineBlocks, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
#define SHEAF_ENTRY(name, function, element, T)                                                                        \
    {name "_blocks_" #element, {function, Element::element}, combine_blocks<Combine<function, T>>}
    static constexpr MicroKernel<CombineBlocks> list[] = {
        {"update_blocks", {FUNCTION_UPDATE, Element::u8}, replace_blocks},
        SHEAF_EACH_REDUCTION(SHEAF_ENTRY),
    };
#undef SHEAF_ENTRY
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
