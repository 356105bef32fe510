#include "src/cpu/scatter/FirstCopy.h"

#include "src/cpu/Odometer.h"
#include "src/cpu/scatter/Split.h"

#include <cstring>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
constexpr size_t piece_bytes = size_t{64} << 10U;

/// Below this, a call for each block costs more than its bytes.
constexpr size_t small_block = 1024;
} // namespace

void FirstCopy::configure(const plan::IndexPlan &plan, const ITensorInfo *src, const ITensorInfo &dst)
{
    _is_zeros = src == nullptr;
    _nest     = plan::copy_nest(_is_zeros ? dst : *src, dst);
    if (_nest.empty())
    {
        return;
    }
    _gathers = !_is_zeros && !_nest.loops.empty() && _nest.block < small_block;
    if (_gathers)
    {
        _small_blocks.configure(plan, _nest);
        return;
    }
    _is_large = plan::iterations(_nest.loops) * _nest.block >= uncached_output;
    _copy     = find_kernel<CopyBytes>(nullptr);
    _pieces   = (_nest.block + piece_bytes - 1) / piece_bytes;
    set_range(_pieces * plan::iterations(_nest.loops), std::min(_nest.block, piece_bytes));
}

void FirstCopy::copy_all()
{
    if (_nest.empty())
    {
        return;
    }
    if (_gathers)
    {
        _small_blocks.gather(_src, nullptr, _dst);
        return;
    }
    schedule();
}

void FirstCopy::copy_slab(size_t begin, size_t end) const
{
    copy(begin, begin, end - begin, _is_large && end - begin > Split::largest_slab);
}

const char *FirstCopy::name() const
{
    return "FirstCopy";
}

void FirstCopy::run_steps(size_t begin, size_t end, const ThreadInfo & /*info*/)
{
    size_t first = begin % _pieces;
    for (Odometer at(_nest.loops, begin / _pieces); begin < end; at.next(), first = 0)
    {
        const size_t pieces = std::min(_pieces - first, end - begin);
        const size_t start  = first * piece_bytes;
        copy(at.table + start, at.stream + start, std::min(pieces * piece_bytes, _nest.block - start), _is_large);
        begin += pieces;
    }
}

void FirstCopy::copy(size_t from, size_t to, size_t bytes, bool leaves_cache) const
{
    if (_is_zeros)
    {
        std::memset(_dst + to, 0, bytes);
    }
    else
    {
        _copy(_dst + to, _src + from, bytes, leaves_cache);
    }
}
}}} // namespace arm_compute::sheaf::cpu
