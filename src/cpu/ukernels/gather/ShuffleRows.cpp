// One byte shuffle per source, with the picks kept in registers down the rows. Wider x86 shuffles work within 16-byte
// lanes and would each need two loads, so AVX-512 has nothing to add.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
namespace {
using Piece = Vector<uint8_t, ShuffleSource::bytes>;

/// NEON looks up in two registers at once.
constexpr size_t most_together = this_isa == Isa::neon ? 2 : 1;

/// Both instruction sets give 0 for ShuffleSource::nothing.
template <size_t Together>
SHEAF_INLINE Piece shuffle(const uint8_t *const *sources, size_t row, Piece picks)
{
#if defined(SHEAF_ISA_NEON)
    if constexpr (Together == 2)
        return vqtbl2q_u8({vld1q_u8(sources[0] + row), vld1q_u8(sources[1] + row)}, picks);
    return vqtbl1q_u8(vld1q_u8(sources[0] + row), picks);
#else
    return bit_cast<Piece>(_mm_shuffle_epi8(load<__m128i>(sources[0] + row), bit_cast<__m128i>(picks)));
#endif
}

template <size_t Sources>
void shuffle_rows(uint8_t *dst, size_t dst_step, const uint8_t *table, size_t table_step, size_t rows,
                  const ShuffleSource *sources)
{
    constexpr size_t together = Sources == 1 ? 1 : most_together;
    Piece            picks[Sources / together];
    const uint8_t   *firsts[Sources];
#pragma GCC unroll 8
    for (size_t source = 0; source < Sources; ++source)
    {
        const auto own   = load<Piece>(sources[source].picks);
        Piece     &joint = picks[source / together];
        joint            = source % together == 0 ? own : min<Piece>(joint, own + uint8_t{ShuffleSource::bytes});
        firsts[source]   = in_register(table + sources[source].offset);
    }
#pragma GCC unroll 4
    for (size_t row = 0; rows > 0; --rows, dst += dst_step, row += table_step)
    {
        asm volatile("" : "+r"(row)); // Or each source would get a pointer of its own to step.
        Piece result{};
#pragma GCC unroll 8
        for (size_t source = 0; source < Sources; source += together)
            result |= shuffle<together>(firsts + source, row, picks[source / together]);
        store(dst, result);
    }
}
} // namespace
#endif

template <>
KernelList<ShuffleRows> kernels<ShuffleRows, this_isa>()
{
#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
    static constexpr MicroKernel<ShuffleRows> list[] = {
        {"shuffle_rows_from_1", 1, shuffle_rows<1>},
        {"shuffle_rows_from_2", 2, shuffle_rows<2>},
        {"shuffle_rows_from_4", 4, shuffle_rows<4>},
        {"shuffle_rows_from_8", 8, shuffle_rows<8>},
    };
    return list_of(list);
#else
    return {};
#endif
}
}}} // namespace arm_compute::sheaf::cpu
