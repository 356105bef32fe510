/// \file
/// What one pick gives to a reduction: its row, decoded and weighted.
#pragma once

#include "src/cpu/ukernels/fused/Values.h"

#include <type_traits>

namespace arm_compute { inline namespace sheaf { namespace cpu { namespace {
/// It reads from chunks that are multiples of `Unit` columns.
template <int Format, size_t Unit, bool IsWeighted>
class Terms
{
public:
    [[gnu::always_inline]] Terms(const uint8_t *trailer, float weight) : _weight(weight)
    {
        using Stored = std::conditional_t<Format == FORMAT_ROWWISE8, float, F16>;
        if constexpr (is_rowwise(Format))
        {
            _scale = in_all_lanes(load<Stored>(trailer));
            _bias  = in_all_lanes(load<Stored>(trailer + sizeof(Stored)));
        }
    }

    /// The `vector`-th vector of the chunk at `chunk`.
    [[gnu::always_inline]] FloatLanes at(const uint8_t *chunk, size_t vector) const
    {
        // The codes that are loaded at once. AVX2 widens 8 bytes as it loads them.
        constexpr size_t most  = Format == FORMAT_ROWWISE8 && float_lanes == 8 ? 8 : 16;
        constexpr size_t group = Unit < most ? Unit : most;
        constexpr size_t parts = (group + float_lanes - 1) / float_lanes;
        if constexpr (is_plain(Format))
            return weighted(load_plain<Format, Unit>(chunk + bytes_before<Format>(vector * float_lanes)));
#if defined(SHEAF_ISA_AVX2) || defined(SHEAF_ISA_NEON)
        else if constexpr (Format == FORMAT_ROWWISE4)
        {
            // The high nibbles stay where they are, and get a sixteenth of the scale. A nibble times an F16 is exact.
            constexpr float factors[] = {1, 1.0F / 16};
            const auto      codes     = nibbles_as_they_lie<group>(chunk + vector / parts * group / 2, vector % parts);
            return weighted(exact_multiply_add(codes, _scale * load_lanes<FloatLanes, 2>(factors), _bias));
        }
#elif defined(SHEAF_ISA_AVX512)
        else if constexpr (Format == FORMAT_ROWWISE4)
        {
            // A register holds all 16 terms that a row can give. The product moves each byte's high nibble to the
            // next lane, and the permutation looks only at the low four bits of a lane.
            constexpr FloatLanes all_codes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
            const __m512i        bytes = _mm512_cvtepu8_epi64(bit_cast<__m128i>(load_codes<8>(chunk + 8 * vector)));
            const FloatLanes     terms = weighted(DECODED(Format, all_codes, _scale, _bias));
            return FloatLanes(_mm512_permutexvar_ps(_mm512_mul_epu32(bytes, _mm512_set1_epi64(0x10000001)), terms));
        }
#endif
        else
        {
            const ByteLanes codes = codes_from(Format, Packed<group>{chunk}, vector / parts * group);
            return weighted(DECODED(Format, widened<false>(codes, vector % parts), _scale, _bias));
        }
    }

private:
    [[gnu::always_inline]] FloatLanes weighted(FloatLanes values) const
    {
        return IsWeighted ? values * _weight : values;
    }

    float      _weight;
    FloatLanes _scale{};
    FloatLanes _bias{};
};
}}}} // namespace arm_compute::sheaf::cpu
