/// \file
/// The operator that each struct of options describes.
#pragma once

#include "arm_compute/op/Operators.h"
#include "bindings/c/Arguments.h"

namespace arm_compute { inline namespace sheaf { namespace c {
op::Gather           operator_of(const sheaf_gather_options *given);
op::GatherElements   operator_of(const sheaf_gather_elements_options *given);
op::GatherND         operator_of(const sheaf_gather_nd_options *given);
op::ScatterSlices    operator_of(const sheaf_scatter_slices_options *given);
op::ScatterElements  operator_of(const sheaf_scatter_elements_options *given);
op::ScatterND        operator_of(const sheaf_scatter_nd_options *given);
op::TopK             operator_of(const sheaf_top_k_options *given, const op::TensorView &indices);
op::GatherDequantize operator_of(const sheaf_gather_dequantize_options *given);
op::GatherReduce     operator_of(const sheaf_gather_reduce_options *given, bool has_segments);
}}} // namespace arm_compute::sheaf::c
