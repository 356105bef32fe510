// The first copy, which is most of the work of a sparse scatter.
#include "src/cpu/ukernels/Streaming.h"
#include "src/cpu/ukernels/scatter/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
#if !defined(SHEAF_ISA_AVX512)
namespace {
#if defined(SHEAF_ISA_AVX2)
/// Copies at least two lines, in `Streams` parts that take turns.
template <size_t Streams>
void copy_streaming(uint8_t *to, const uint8_t *from, size_t size)
{
    const size_t head = bytes_to_line(to);
    const size_t part = (size - head) / (Streams * cache_line) * cache_line;
    const size_t tail = head + Streams * part;
    std::memcpy(to, from, head);
    for (size_t line = head; line < head + part; line += cache_line)
    {
        for (size_t stream = 0, at = line; stream < Streams; ++stream, at += part)
        {
            prefetch(from, at + 2 * prefetch_distance);
            stream_line(to + at, from + at);
        }
    }
    std::memcpy(to + tail, from + tail, size - tail);
    finish_streaming();
}
#endif

void copy_bytes(uint8_t *to, const uint8_t *from, size_t size, [[maybe_unused]] bool leaves_cache)
{
    if (size < shortest_stream)
    {
        std::memcpy(to, from, size);
        return;
    }
#if defined(SHEAF_ISA_AVX2)
    // Within the caches, prefetching costs Zen a tenth.
    if (__builtin_cpu_is("amd"))
    {
        return leaves_cache ? copy_streaming<1>(to, from, size) : copy_long(to, from, size);
    }
    if (leaves_cache && streaming_pays())
    {
        return copy_streaming<2>(to, from, size);
    }
#endif
#if defined(SHEAF_ISA_NEON)
    copy_stream(to, from, size);
#else
    copy_prefetching(to, from, size, from + min(size, 2 * prefetch_distance));
#endif
}
} // namespace
#endif

template <>
KernelList<CopyBytes> kernels<CopyBytes, this_isa>()
{
#if defined(SHEAF_ISA_AVX512)
    return {}; // See move_bytes.
#else
    static constexpr MicroKernel<CopyBytes> list[] = {{"copy_bytes", nullptr, copy_bytes}};
    return list_of(list);
#endif
}
}}} // namespace arm_compute::sheaf::cpu
