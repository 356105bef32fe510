#pragma once

#include "src/gpu/cl/Sweeps.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// How to read single indices on an axis of `limit` positions, `stride` apart. No kernel reports a bad one.
Indexing indexing_of(DataType type, OutOfRange policy, bool negatives_count_from_end, size_t limit, size_t stride = 1);

/// The indices of a gather or a scatter: how kernels read them, and the launches that find and record a bad one.
class Indices
{
public:
    /// `nest` is the operator's, and may be empty. `family` is one that includes check.cl.
    Indices(Recipe &recipe, const plan::IndexPlan &plan, const plan::LoopNest &nest, Argument operand, Family family);

    /// That family's program for these indices.
    const Program  &program() const { return _program; }
    const Indexing &indexing() const { return _indexing; }

    /// With the axes of a tuple, and no loops yet.
    const Arrays &arrays() const { return _arrays; }

    /// Reads every index, if one can be bad. Later launches may be gated by IF_INDICES_ARE_GOOD.
    void check() const;

    /// Records the first bad index that a launch has met, and clears the State for the next run.
    void finish_run() const;

private:
    Recipe        &_recipe;
    Argument       _operand;
    Program        _program;
    plan::LoopNest _tuples; ///< From plan::index_nest().
    Nest           _blocks; ///< One step for each number that a kernel may report.
    Indexing       _indexing{};
    Arrays         _arrays{};
};
}}} // namespace arm_compute::sheaf::gpu
