#pragma once

#include "src/cpu/KernelTable.h"
#include "src/cpu/index/IndexRun.h"
#include "src/cpu/ukernels/index/Specs.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
IndexType index_type_of(DataType type);

enum class Resolved : uint8_t
{
    All,
    WithHoles, ///< Some offsets are `hole`.
    BadIndex   ///< The offsets must not be used.
};

/// The micro-kernels that turn the indices of a nest into table offsets.
struct Resolver
{
    Resolver(const plan::LoopNest &nest, size_t step, Isa isa);

    Kernel<ResolveInRange>      in_range;
    Kernel<ResolveLeniently>    leniently;
    Kernel<ResolveTuples>       tuples;
    Kernel<ResolveAny>          any;
    size_t                      index_step;
    size_t                      component_stride;
    plan::FixedVector<AxisRule> axes;
};

/// Resolves chunk after chunk of a run, on one worker's stack. It reads each index once, so the kernels that take its
/// offsets need no check of their own, even if another thread rewrites the indices.
class ChunkReader
{
public:
    ChunkReader(const IndexRun &run, const Resolver &resolver);

    /// Gives offsets() for the first `steps` steps of a chunk. Indices that it has just read are not read again.
    Resolved read(const uint8_t *indices, size_t steps)
    {
        if (indices != _indices || steps > _steps)
        {
            _indices = indices;
            _steps   = steps;
            _outcome = steps <= _run.index_period ? resolve(steps) : resolve_and_repeat();
        }
        return _outcome;
    }

    const uint64_t *offsets() const { return _offsets.data(); }

private:
    Resolved resolve(size_t count)
    {
        const bool is_usual = _resolver.in_range && count >= fewest_vector_indices && _wary_chunks == 0 &&
                              _resolver.in_range(_indices, count, _resolver.axes[0], _bases, _offsets.data());
        return is_usual ? Resolved::All : resolve_unusual(count);
    }
    Resolved resolve_unusual(size_t count);
    Resolved resolve_and_repeat();

    Offsets         _offsets;
    Offsets         _listed_bases;
    const uint64_t *_bases; ///< Where the table is at each step, apart from the index.
    const IndexRun &_run;
    const Resolver &_resolver;
    const uint8_t  *_indices     = nullptr;
    size_t          _steps       = 0;
    size_t          _wary_chunks = 0; ///< How many more skip the kernel for indices in range, which has just failed.
    Resolved        _outcome     = Resolved::All;
};
}}} // namespace arm_compute::sheaf::cpu
