// One byte shuffle per source, with the picks kept in registers down the rows. Wider x86 shuffles work within 16-byte
// lanes and would each need two loads, so AVX-512 has nothing to add.
#include "src/cpu/ukernels/Vector.h"
#include "src/cpu/ukernels/gather/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if defined(SHEAF_ISA_NEON) || defined(SHEAF_ISA_AVX2)
namespace {
using Piece = Vector<uint8_t, ShuffleSource::bytes>;

/// Both instructions give 0 for ShuffleSource::nothing.
SHEAF_INLINE Piece shuffle(Piece bytes, Piece picks)
{
#if defined(SHEAF_ISA_NEON)
    return vqtbl1q_u8(bytes, picks);
#else
    return bit_cast<Piece>(_mm_shuffle_epi8(bit_cast<__m128i>(bytes), bit_cast<__m128i>(picks)));
#endif
}

template <size_t Sources>
void shuffle_rows(uint8_t *dst, size_t dst_step, const uint8_t *table, size_t table_step, size_t rows,
                  const ShuffleSource *sources)
{
    Piece  picks[Sources];
    size_t offsets[Sources];
#pragma GCC unroll 8
    for (size_t source = 0; source < Sources; ++source)
    {
        picks[source]   = load<Piece>(sources[source].picks);
        offsets[source] = sources[source].offset;
    }
#pragma GCC unroll 4
    for (; rows > 0; --rows, dst += dst_step, table += table_step)
    {
        Piece result{};
#pragma GCC unroll 8
        for (size_t source = 0; source < Sources; ++source)
        {
            result |= shuffle(load<Piece>(table + offsets[source]), picks[source]);
        }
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
