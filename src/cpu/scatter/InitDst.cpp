#include "src/cpu/scatter/InitDst.h"

#include "src/cpu/gather/GeneralGather.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
InitDst::InitDst(const uint8_t *src, const plan::TensorDesc &src_desc, uint8_t *dst, const plan::TensorDesc &dst_desc,
                 const CpuTraits &traits)
    : _src(src), _dst(dst), _traits(traits), _nest(plan::copy_nest(src == nullptr ? dst_desc : src_desc, dst_desc)),
      _is_large(plan::iterations(_nest.loops) * _nest.block >= traits.uncached_output()),
      _copy(find_kernel<CopyBytes>(traits.isa, nullptr))
{}

void InitDst::copy_all(const Run &run) const
{
    constexpr size_t piece_bytes = size_t{64} << 10U;
    // Below this, a call for each block costs more than its bytes.
    constexpr size_t small_block = 1024;

    if (_nest.empty())
        return;
    if (_src != nullptr && !_nest.loops.empty() && _nest.block < small_block)
    {
        GeneralGather(_nest, _traits).gather({_src, nullptr, _dst}, run);
        return;
    }
    const size_t pieces      = (_nest.block + piece_bytes - 1) / piece_bytes;
    const auto   copy_pieces = [&](size_t begin, size_t end, uint8_t   */*scratch*/)
    {
        size_t first = begin % pieces;
        for (Odometer block(_nest.loops, begin / pieces); begin < end; block.next(), first = 0)
        {
            const size_t count = std::min(pieces - first, end - begin);
            const size_t start = first * piece_bytes;
            copy(block.table + start, block.stream + start, std::min(count * piece_bytes, _nest.block - start),
                 _is_large);
            begin += count;
        }
        return true;
    };
    run.share({pieces * plan::iterations(_nest.loops), std::min(_nest.block, piece_bytes)}, copy_pieces);
}

void InitDst::copy(size_t from, size_t to, size_t bytes, bool leaves_cache) const
{
    if (_src == nullptr)
        std::memset(_dst + to, 0, bytes);
    else
        _copy(_dst + to, _src + from, bytes, leaves_cache);
}
}}} // namespace arm_compute::sheaf::cpu
