#include "tests/validation/fused/Functions.h"

#include "arm_compute/runtime/NEON/NEFunctions.h"

namespace validation {
namespace {

template <typename Info>
Info with_table_options(Info info, const FusedCase &test)
{
    info.row_major(test.row_major).out_of_range(test.policy).negative_indices(test.negatives);
    return info.format(test.format)
        .block_size(test.block_size)
        .zero_point(test.zero_point)
        .output_type(test.output_type);
}

} // namespace

GatherDequantizeInfo gather_dequantize_info(const FusedCase &test)
{
    return with_table_options(GatherDequantizeInfo(test.format), test);
}

GatherReduceInfo gather_reduce_info(const FusedCase &test)
{
    GatherReduceInfo info = with_table_options(GatherReduceInfo(test.function), test);
    if (test.grouping == SegmentForm::Offsets)
        info.by_offsets();
    if (test.grouping == SegmentForm::Ids)
        info.by_ids(static_cast<int64_t>(test.segment_count));
    return info;
}

const FusedFunctions &fused_functions_of([[maybe_unused]] Backend &backend)
{
#ifdef SHEAF_OPENCL
    if (&backend != &cpu_backend())
        return opencl_fused_functions();
#endif
    static const FusedFunctionsOf<ITensor, NEGatherDequantize, NEGatherReduce> on_the_cpu;
    return on_the_cpu;
}

} // namespace validation
