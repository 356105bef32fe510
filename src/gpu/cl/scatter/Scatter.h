/// \file
/// What the strategies of a scatter share. Each gives the result of applying the updates one at a time, in order.
#pragma once

#include "src/gpu/cl/Indices.h"

namespace arm_compute { inline namespace sheaf { namespace gpu {
struct Scatter
{
    static constexpr Argument src{Argument::Operand, 0};
    static constexpr Argument updates{Argument::Operand, 1};
    static constexpr Argument indices{Argument::Operand, 2};
    static constexpr Argument dst{Argument::Operand, 3};

    Scatter(Recipe &its_recipe, const plan::ScatterPlan &its_plan, const plan::LoopNest &loop_nest);

    bool is_update() const { return plan.function == ScatterFunction::Update; }

    /// Whether a cell's sum is kept in a wider type, and rounded once.
    bool has_wide_sums() const { return plan.function == ScatterFunction::Mean || plan.wide_sums; }

    /// Whether a cell's next value follows from its last and one update, without knowing how many it has had.
    bool is_stepwise() const { return is_update() || (plan.include_self && !has_wide_sums()); }

    /// The program that applies updates in order.
    Program combiner() const;

    /// The bytes that one of its work-items takes at a step.
    size_t piece() const { return is_update() ? size_t{MOVE_BYTES} : QUAD * element_size; }

    /// The greatest offset in the table of a block of `part`, from that of its origin.
    size_t last_offset(const Nest &part) const;

    /// Gives dst its first values. An earlier launch must have read every index.
    void start_dst() const;

    /// The same, for a strategy that reads the indices only as it writes dst.
    void check_and_start_dst() const;

    void fill_with_zeros(Argument workspace, size_t bytes) const;

    Recipe                  &recipe;
    const plan::ScatterPlan &plan;
    const Indices            indexer;
    const Nest               nest;
    const size_t             element_size;
    const Reduction          reduction;

    /// Of every launch that writes dst. A failure must leave it alone if it is src, as it may be without src too.
    const Word gate;

private:
    void copy(const plan::LoopNest &loop_nest, Argument from, Argument to, Word copy_gate) const;

    size_t _last_target; ///< The greatest offset that an index can name.
};

// Each strategy is a test of whether it suits a scatter, and a function that adds its launches and returns its name.
// The nest is not empty. Where there is a `gate`, it replaces the scatter's.

bool        suits_partition_per_item(const Scatter &scatter);
const char *write_partition_per_item(const Scatter &scatter, Word gate);
bool        suits_partition_per_group(const Scatter &scatter);
const char *write_partition_per_group(const Scatter &scatter, Word gate);

/// Whether the reduction is one that atomics can do for some shapes.
bool        is_order_free(const plan::ScatterPlan &plan);
bool        suits_atomics(const Scatter &scatter);
const char *write_atomics(const Scatter &scatter);

// These list the blocks, which checks the indices, and then start dst themselves.

bool        suits_sort_in_group(const Scatter &scatter);
const char *write_sort_in_group(const Scatter &scatter);
bool        suits_claims(const Scatter &scatter);
const char *write_claims(const Scatter &scatter);
const char *write_sort(const Scatter &scatter);

/// For indices that may turn out to repeat along each row. Only the device knows, so its launches are gated by
/// IF_ROWS_REPEAT, and another strategy must follow under IF_ROWS_DIFFER.
bool        suits_repeated_rows(const Scatter &scatter);
const char *write_repeated_rows(const Scatter &scatter);
const char *write_sort_if_rows_differ(const Scatter &scatter);
}}} // namespace arm_compute::sheaf::gpu
