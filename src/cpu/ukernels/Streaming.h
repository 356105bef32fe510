/// \file
/// Stores that bypass the caches, and so do not read a line before they overwrite it. Only x86 needs them: Arm cores
/// do the same by themselves when they see whole lines written in a row.
#pragma once

#include "src/cpu/ukernels/Copy.h"

#if defined(SHEAF_ISA_AVX2)
namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Streaming saves two fifths of a long copy on Ice Lake, and nearly half on Zen 4. It is slower on a Skylake Xeon,
/// which is the only family with AVX-512 but without VBMI.
SHEAF_INLINE bool streaming_pays()
{
    return !__builtin_cpu_supports("avx512f") || __builtin_cpu_supports("avx512vbmi");
}

/// The bytes before the first whole cache line.
SHEAF_INLINE size_t bytes_to_line(const uint8_t *at)
{
    return (0 - reinterpret_cast<uintptr_t>(at)) % cache_line;
}

/// `to` is the start of a line.
SHEAF_INLINE void stream_line(uint8_t *to, const uint8_t *from)
{
    _mm256_stream_si256(reinterpret_cast<__m256i *>(to), load<__m256i>(from));
    _mm256_stream_si256(reinterpret_cast<__m256i *>(to + vector_bytes), load<__m256i>(from + vector_bytes));
}

/// Without this, the stores are not ordered with those that tell another thread that the work is done.
SHEAF_INLINE void finish_streaming()
{
    _mm_sfence();
}
}}} // namespace arm_compute::sheaf::cpu
#endif
