/// \file
/// From the plan's loop nests to the jobs that kernels read, and the launches that several operators share.
#pragma once

#include "src/gpu/cl/Recipe.h"
#include "src/gpu/cl/kernels/Jobs.h"
#include "src/plan/LoopNest.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
/// The piece size that leaves blocks in one piece.
constexpr size_t whole_blocks = SIZE_MAX;

Count   count_of(size_t value);
Offsets strides_of(const plan::Loop &loop);

/// Where the first elements of three operands lie. One that is left out has 0.
Offsets origin_of(const Recipe &recipe, Argument table, Argument indices, Argument stream);

/// A sweep with these outer loops and no line.
Sweep loops_of(const plan::Loops &outer, const Offsets &origin);

/// Deals out a nest that is not empty, in pieces of at most `piece` bytes and about `steps` of them per work-item.
Sweep sweep_of(const Recipe &recipe, const plan::LoopNest &nest, const Offsets &origin, size_t piece = MOVE_BYTES,
               size_t steps = STEPS);

/// A job that reads the indices of the nest as the plan says, and has no sweep yet.
IndexJob job_of(const plan::IndexPlan &plan, const plan::LoopNest &nest);

/// Copies the table of a nest that is not empty to its stream, through the job's indices if it has any.
void gather_into(Recipe &recipe, const plan::LoopNest &nest, IndexJob job, Argument table, Argument indices,
                 Argument stream);

/// Writes zeros over the stream of a nest.
void fill_with_zeros(Recipe &recipe, const plan::LoopNest &nest, Argument stream, size_t origin, uint32_t gate = 0);
void fill_with_zeros(Recipe &recipe, Argument buffer, size_t origin, size_t bytes);

/// Whether kernels earlier in the recipe have resolved every index.
enum class Resolved : uint8_t
{
    Already,
    NotYet
};

/// Records the first bad index, if the plan can fail. After that, a launch may be gated UNLESS_HALTED.
void record_bad_index(Recipe &recipe, const plan::IndexPlan &plan, Argument indices, Resolved resolved);
}}} // namespace arm_compute::sheaf::gpu
