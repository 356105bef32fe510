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
    plan::FixedVector<plan::Loop, MAX_DIMS + 1> pieces;
    pieces.push_back(plan::Loop{_nest.block, 1, 0, 1}.in_groups_of(piece_bytes));
    for (const plan::Loop &loop : _nest.loops)
        pieces.push_back(loop);
    const auto copy_piece = [&](const auto &at, uint8_t * /*scratch*/)
    {
        copy(at.table, at.stream, std::min(piece_bytes, _nest.block - at.counter(0) * piece_bytes), _is_large);
        return true;
    };
    share_steps(run, pieces, std::min(_nest.block, piece_bytes), 0, copy_piece);
}

void InitDst::copy(size_t from, size_t to, size_t bytes, bool leaves_cache) const
{
    if (_src == nullptr)
        std::memset(_dst + to, 0, bytes);
    else
        _copy(_dst + to, _src + from, bytes, leaves_cache);
}
}}} // namespace arm_compute::sheaf::cpu
