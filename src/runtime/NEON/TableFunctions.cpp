#include "arm_compute/runtime/NEON/functions/NEGatherDequantize.h"
#include "arm_compute/runtime/NEON/functions/NEGatherReduce.h"
#include "src/cpu/fused/DequantizeRecipe.h"
#include "src/cpu/fused/SegmentRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
NEGatherDequantize::NEGatherDequantize() : INEFunction("GatherDequantize") {}

void NEGatherDequantize::configure(const TableTensors<ITensor> &table, const ITensor *indices, ITensor *dst,
                                   const GatherDequantizeInfo &info)
{
    const auto make_plan = [&](const plan::TensorDesc *tensors)
    {
        plan::LookupPlan plan = plan::plan_gather_dequantize(tensors, info);
        plan.dst.fill_in(*dst->info());
        return plan;
    };
    adopt<cpu::DequantizeRecipe>({table.data, table.scales, table.zero_points, indices, dst}, make_plan);
}

Status NEGatherDequantize::validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                    const ITensorInfo *dst, const GatherDequantizeInfo &info)
{
    return plan::status_of([&] { plan::plan_gather_dequantize(table, indices, dst, info); });
}

NEGatherReduce::NEGatherReduce() : INEFunction("GatherReduce") {}

void NEGatherReduce::configure(const TableTensors<ITensor> &table, const ITensor *indices, const ITensor *segments,
                               const ITensor *weights, ITensor *dst, ITensor *winners, const GatherReduceInfo &info)
{
    const auto make_plan = [&](const plan::TensorDesc *tensors)
    {
        plan::SegmentPlan plan = plan::plan_gather_reduce(tensors, info);
        plan.dst.fill_in(*dst->info());
        if (winners != nullptr)
            plan.winners.fill_in(*winners->info());
        return plan;
    };
    adopt<cpu::SegmentRecipe>({table.data, table.scales, table.zero_points, indices, dst, segments, weights, winners},
                              make_plan);
}

Status NEGatherReduce::validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                                const ITensorInfo *winners, const GatherReduceInfo &info)
{
    return plan::status_of([&] { plan::plan_gather_reduce(table, indices, segments, weights, dst, winners, info); });
}
}} // namespace arm_compute::sheaf
