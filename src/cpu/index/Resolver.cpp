#include "src/cpu/index/Resolver.h"

#include "src/plan/TypeFacts.h"
#include "src/rules/Index.h"

#include <algorithm>

namespace arm_compute { inline namespace sheaf { namespace cpu {
IndexType index_type_of(DataType type)
{
    return static_cast<IndexType>(2 * __builtin_ctzll(plan::size_of(type)) + (plan::has_sign(type) ? 1 : 0));
}

Resolver::Resolver(const plan::LoopNest &nest, size_t step, Isa isa)
    : index_step(step), component_stride(nest.component_stride)
{
    bool is_narrow = true;
    for (const plan::IndexedAxis &axis : nest.axes)
    {
        axes.push_back({axis.limit, axis.stride, static_cast<int>(axis.policy), nest.negative_indices});
        is_narrow = is_narrow && axis.limit != 0 && std::max(axis.limit, axis.stride) <= largest_narrow_axis;
    }
    const IndexType type = index_type_of(nest.index_type);
    const size_t    size = plan::size_of(nest.index_type);
    any                  = find_kernel<ResolveAny>(isa, type);
    if (is_narrow && axes.size() == 1 && step == size)
    {
        in_range = find_kernel<ResolveInRange>(isa, type);
        if (axes[0].policy != POLICY_ERROR)
            leniently = find_kernel<ResolveLeniently>(isa, type);
    }
    else if (is_narrow && (axes.size() == 1 || component_stride == size))
        tuples = find_kernel<ResolveTuples>(isa, {type, axes.size()});
}

ChunkReader::ChunkReader(const IndexRun &run, const Resolver &resolver) : _run(run), _resolver(resolver)
{
    static constexpr Offsets zeros{};
    _bases = run.table_reach() == 0 ? zeros.data() : _listed_bases.data();
    if (_bases != zeros.data())
        list_table_offsets(_listed_bases.data(), run.folded, std::min(run.chunk_steps, run.index_period));
}

Resolved ChunkReader::resolve_unusual(size_t count)
{
    const auto &axes = _resolver.axes;
    if (_resolver.leniently && count >= fewest_vector_indices)
    {
        _wary_chunks = (_wary_chunks + 15) % 16;
        if (_resolver.leniently(_indices, count, axes[0], _bases, _offsets.data()))
            return Resolved::All;
        if (axes[0].policy == POLICY_IGNORE)
            return Resolved::WithHoles;
    }
    if (_resolver.tuples &&
        _resolver.tuples(_indices, _resolver.index_step, count, axes.begin(), _bases, _offsets.data()))
        return Resolved::All;
    if (axes.empty())
        std::copy_n(_bases, count, _offsets.begin());

    Resolved outcome = Resolved::All;
    for (size_t component = 0; component < axes.size(); ++component)
    {
        if (!_resolver.any(_indices + component * _resolver.component_stride, _resolver.index_step, count,
                           axes[component], component == 0 ? _bases : _offsets.data(), _offsets.data()))
        {
            if (axes[component].policy != POLICY_IGNORE)
                return Resolved::BadIndex;
            outcome = Resolved::WithHoles;
        }
    }
    return outcome;
}

Resolved ChunkReader::resolve_and_repeat()
{
    const size_t   period  = _run.index_period;
    const size_t   jump    = _run.folded[_run.folded.size() - 1].table;
    const Resolved outcome = resolve(period);
    for (size_t step = period, end = outcome == Resolved::BadIndex ? 0 : _steps; step < end; ++step)
        _offsets[step] = _offsets[step - period] == hole ? hole : _offsets[step - period] + jump;
    return outcome;
}
}}} // namespace arm_compute::sheaf::cpu
