#pragma once

#include "arm_compute/core/ITensorInfo.h"
#include "arm_compute/core/TensorView.h"
#include "src/plan/Reporter.h"
#include "src/plan/Shape.h"

namespace arm_compute { inline namespace sheaf { namespace plan {
/// Stands for "no dimension". Its stride is 0.
constexpr uint8_t no_dim = MAX_DIMS;

/// A tensor apart from its memory, as plain data. Rules and recipes read this, whether the caller gave an info or a
/// view.
struct TensorDesc : TypedShape
{
    /// A null info gives an operand that is left out.
    TensorDesc(const ITensorInfo *of);
    TensorDesc(const ITensorInfo &of) : TensorDesc(&of) {}

    /// Refuses a rank or a stride that no tensor has. A view without a type gives an operand that is left out.
    TensorDesc(const Reporter &report, const char *name, const op::TensorView &view);

    /// Whether the elements fill the span, in any order. Only an output or a nested tensor is known not to overlap.
    bool is_dense() const { return span == shape.total_size() * element_size; }

    bool is_given = false;

    /// Whether each stride steps over all the dimensions inside it, so that no two elements can overlap.
    bool is_nested = true;

    const ITensorInfo *info         = nullptr; ///< For the rules that only infos have.
    size_t             element_size = 0;

    /// The bytes from the first element to the end of the last: 0 if there is none, SIZE_MAX if that number overflows.
    size_t span = 0;

    size_t strides[MAX_DIMS + 1] = {}; ///< In bytes.
};
}}} // namespace arm_compute::sheaf::plan
