#pragma once

#include "src/cpu/scatter/Partitions.h"

namespace arm_compute { inline namespace sheaf { namespace cpu {
/// Numbers the cells that one partition of a scatter can reach, from 0 and with no gaps, in the order of their
/// addresses. A column of a wide table has as many numbers as it has cells.
struct CellNumbers
{
    /// For a partition whose chunks have `steps` steps.
    CellNumbers(const Partitions &partitions, const plan::LoopNest &nest, size_t steps);

    /// With these in place of the partition's own, indices resolve to numbers.
    IndexRun       numbered_run;
    plan::LoopNest numbered_nest;

    plan::Loop  row; ///< Over the table, in the order of the numbers.
    plan::Loops rows;
    size_t      count = 1;
};
}}} // namespace arm_compute::sheaf::cpu
