#include "src/cpu/scatter/Partitions.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
namespace {
/// The innermost loop that steps through the indices or may collide, or else the innermost. Only loops that own their
/// destinations lie inside it, so making it the innermost keeps the order of every cell's updates.
size_t level_of_run(const plan::Loops &loops)
{
    const auto *found = std::find_if(loops.begin(), loops.end(),
                                     [](const plan::Loop &loop) { return loop.index != 0 || loop.table == 0; });
    return found == loops.end() ? 0 : static_cast<size_t>(found - loops.begin());
}
} // namespace

Partitions::Partitions(const plan::LoopNest &nest, plan::Loops rest)
    : run(rest, level_of_run(rest)), block(nest.block), reach(nest.index_reach() + run.table_reach())
{
    const auto add = [this](const plan::Loop &loop)
    { (loop.table != 0 ? owning_loops : ordered_loops).push_back(loop); };
    add(run.chunks);
    std::for_each(rest.begin(), rest.end(), add);
    count  = plan::iterations(owning_loops);
    chunks = plan::iterations(ordered_loops);
}

UpdateReader::UpdateReader(const IndexRun &run, const Resolver &resolver, const Kernel<KeepRange> &keep)
    : _keep(keep), _reader(run, resolver)
{
    plan::Loops steps;
    steps.push_back({run.chunk_steps, run.stream_step()});
    list_table_offsets(_all_sources.data(), steps, run.chunk_steps);
}

bool UpdateReader::read(const uint8_t *indices, size_t steps, const CellRange &range)
{
    const Resolved outcome = _reader.read(indices, steps);
    offsets                = _reader.offsets();
    sources                = _all_sources.data();
    count                  = steps;
    if (outcome == Resolved::WithHoles || (outcome == Resolved::All && !range.is_whole()))
    {
        count   = _keep(_kept_offsets.data(), _kept_sources.data(), offsets, sources, steps, range.low, range.high);
        offsets = _kept_offsets.data();
        sources = _kept_sources.data();
    }
    return outcome != Resolved::BadIndex;
}
}}} // namespace arm_compute::sheaf::cpu
