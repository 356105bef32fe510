// Cases that only OpenCL's strategies tell apart. Most have enough indices to pass the sort in one work-group.
#include "tests/validation/datasets/Dataset.h"

namespace validation { namespace {

using Function = ScatterFunction;

constexpr List<DataType> one_type_per_program = {DataType::S8,  DataType::U16,      DataType::S32, DataType::U64,
                                                 DataType::F16, DataType::BFLOAT16, DataType::F32, DataType::F64};

DATASET(on_opencl, "strategies", "reductions that do not depend on the order")
{
    cases.add({scatter_elements({37}, {4200}, 0), scatter_elements({9001}, {4200}, 0), scatter_nd({50, 3}, {4200, 1})});
    cases.each(&Case::function, {Function::Add, Function::Sub, Function::Max, Function::Min});
    cases.each(&Case::type, plain_types).any_start().any_indices().any_layouts(6);
    cases.any(&Case::values, {Values::Bits, Values::Special, Values::Outliers, Values::Moderate});
}

DATASET(on_opencl, "strategies", "claims, sorts, and rows that repeat or do not")
{
    cases.add({scatter_elements({300}, {9000}, 0), scatter_elements({200000}, {4200}, 0),
               scatter_nd({9, 7, 5}, {4200, 2}), scatter_elements({40, 150}, {40, 130}, 1),
               scatter_elements({90, 5}, {900, 5}, 0), scatter_elements({2, 70, 33}, {2, 131, 33}, 1),
               scatter_elements({70, 33}, {200, 33}, 0)});
    cases.each(&Case::function, {Function::Update, Function::Add, Function::Mul, Function::Mean});
    cases.each(&Case::picks, {Picks::Uniform, Picks::Few, Picks::RepeatedRows, Picks::AlmostRepeatedRows});
    cases.any(&Case::type, one_type_per_program).any_start().any_indices().any_layouts(8);
}

DATASET(on_opencl, "strategies", "tuples whose later axes are empty, and have a stride of zero")
{
    cases.add({scatter_nd({3, 0, 0}, {2, 2}), gather_nd({3, 0, 0}, {2, 2})}).each(&Case::policy, policies);
}

// Each is longer than the window of its kernel, so a later launch must resume where an earlier one stopped.
DATASET(on_opencl, "strategies", "cells with more updates than one launch applies")
{
    cases.add({scatter_elements({3}, {140000}, 0), scatter_nd({2, 5}, {270000, 1})})
        .with(&Case::values, Values::Moderate);
    cases.each(&Case::function, {Function::Add, Function::Mean}).each(&Case::include_self, both);
    cases.any(&Case::picks, {Picks::Same, Picks::Uniform});
}

}} // namespace validation
