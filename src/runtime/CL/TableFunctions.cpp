#include "arm_compute/runtime/CL/functions/CLGatherDequantize.h"
#include "arm_compute/runtime/CL/functions/CLGatherReduce.h"
#include "src/runtime/CL/Calls.h"

namespace arm_compute { inline namespace sheaf {
using plan::info_of;

CLGatherDequantize::CLGatherDequantize() : ICLFunction("GatherDequantize") {}

void CLGatherDequantize::configure(const TableTensors<ICLTensor> &table, const ICLTensor *indices, ICLTensor *dst,
                                   const GatherDequantizeInfo &info)
{
    const plan::LookupPlan plan =
        plan::plan_gather_dequantize(plan::infos_of(table), info_of(indices), info_of(dst), info);
    set_operator(make_operator(gpu::writer_of(plan), {table.data, table.scales, table.zero_points, indices, dst}));
}

Status CLGatherDequantize::validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                    const ITensorInfo *dst, const GatherDequantizeInfo &info)
{
    return plan::status_of(
        [&]
        {
            check_on_device(gpu::writer_of(plan::plan_gather_dequantize(table, indices, dst, info)),
                            {table.data, table.scales, table.zero_points, indices, dst});
        });
}

CLGatherReduce::CLGatherReduce() : ICLFunction("GatherReduce") {}

void CLGatherReduce::configure(const TableTensors<ICLTensor> &table, const ICLTensor *indices,
                               const ICLTensor *segments, const ICLTensor *weights, ICLTensor *dst, ICLTensor *winners,
                               const GatherReduceInfo &info)
{
    const plan::SegmentPlan plan = plan::plan_gather_reduce(plan::infos_of(table), info_of(indices), info_of(segments),
                                                            info_of(weights), info_of(dst), info_of(winners), info);
    set_operator(make_operator(
        gpu::writer_of(plan), {table.data, table.scales, table.zero_points, indices, dst, segments, weights, winners}));
}

Status CLGatherReduce::validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                                const ITensorInfo *winners, const GatherReduceInfo &info)
{
    return plan::status_of(
        [&]
        {
            check_on_device(
                gpu::writer_of(plan::plan_gather_reduce(table, indices, segments, weights, dst, winners, info)),
                {table.data, table.scales, table.zero_points, indices, dst, segments, weights, winners});
        });
}
}} // namespace arm_compute::sheaf
