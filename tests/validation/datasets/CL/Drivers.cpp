// Cases that some OpenCL driver once got wrong.
#include "tests/validation/datasets/Dataset.h"

namespace validation { namespace {

// PoCL 7.1 let the work-items past the end of a launch run a loop that they should have skipped.
DATASET(on_opencl, "drivers", "scatters with fewer work-items than a work-group")
{
    cases.add({scatter_elements({2}, {3}, 0), scatter_nd({4, 5}, {3, 1})}).each(&Case::function, functions);
    cases.each(&Case::type, {DataType::F32, DataType::S32}).with(&Case::values, Values::Moderate);
}

// PoCL 7.1 skipped the copy in a general program whose kernel chose between two loops.
DATASET(on_opencl, "drivers", "a scatter's first copy, aligned or not, in the general programs")
{
    cases.add({scatter_elements({5}, {9}, 0), scatter_elements({8}, {9}, 0)});
    cases.each(&Case::start, {Start::Copy, Start::Zeros}).with(&Case::index_layout, Layout::Unaligned);
}

// In the next two, Rusticl went wrong after a loop whose trip count differed within a work-group.
DATASET(on_opencl, "drivers", "TopK of rows whose strided groups differ in size")
{
    cases.add({top_k({40, 3130}, 26, 1), top_k({40, 4001}, 9, 1)}).each(&Case::largest, both);
}

DATASET(on_opencl, "drivers", "integer scatters into tables that are no multiple of a work-group")
{
    cases.add(
        {scatter_elements({100}, {2047}, 0), scatter_elements({100}, {9001}, 0), scatter_elements({100}, {4097}, 0)});
    cases.each(&Case::function,
               {ScatterFunction::Add, ScatterFunction::Sub, ScatterFunction::Max, ScatterFunction::Min});
    cases.each(&Case::type, {DataType::U32, DataType::S32});
}

}} // namespace validation
