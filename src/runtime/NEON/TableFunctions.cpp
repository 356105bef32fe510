#include "arm_compute/runtime/NEON/functions/NEGatherDequantize.h"
#include "arm_compute/runtime/NEON/functions/NEGatherReduce.h"
#include "src/cpu/fused/DequantizeRecipe.h"
#include "src/cpu/fused/SegmentRecipe.h"
#include "src/runtime/NEON/Operator.h"

namespace arm_compute { inline namespace sheaf {
using plan::info_of;

NEGatherDequantize::NEGatherDequantize() : INEFunction("GatherDequantize") {}

void NEGatherDequantize::configure(const TableTensors<ITensor> &table, const ITensor *indices, ITensor *dst,
                                   const GatherDequantizeInfo &info)
{
    const plan::LookupPlan plan =
        plan::plan_gather_dequantize(plan::infos_of(table), info_of(indices), info_of(dst), info);
    plan.dst.fill_in(*dst->info());
    adopt<cpu::DequantizeRecipe>(plan, {table.data, table.scales, table.zero_points, indices, dst});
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
    const plan::SegmentPlan plan = plan::plan_gather_reduce(plan::infos_of(table), info_of(indices), info_of(segments),
                                                            info_of(weights), info_of(dst), info_of(winners), info);
    plan.dst.fill_in(*dst->info());
    if (winners != nullptr)
        plan.winners.fill_in(*winners->info());
    adopt<cpu::SegmentRecipe>(plan,
                              {table.data, table.scales, table.zero_points, indices, dst, segments, weights, winners});
}

Status NEGatherReduce::validate(const TableTensors<ITensorInfo> &table, const ITensorInfo *indices,
                                const ITensorInfo *segments, const ITensorInfo *weights, const ITensorInfo *dst,
                                const ITensorInfo *winners, const GatherReduceInfo &info)
{
    return plan::status_of([&] { plan::plan_gather_reduce(table, indices, segments, weights, dst, winners, info); });
}
}} // namespace arm_compute::sheaf
