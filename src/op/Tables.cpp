#include "arm_compute/op/Tables.h"

#include "src/cpu/fused/DequantizeRecipe.h"
#include "src/cpu/fused/SegmentRecipe.h"
#include "src/op/Call.h"

namespace arm_compute { inline namespace sheaf { namespace op {
namespace {
constexpr TensorView left_out;

/// The views come in the order of the plan's parameters.
template <size_t... Numbers, typename... Views>
Call<sizeof...(Views)> call_of(const plan::Reporter &report, std::index_sequence<Numbers...> /*numbers*/,
                               const Views &...views)
{
    return {{&views...}, {{report, plan::SegmentPlan::parameters()[Numbers].name, views}...}};
}

template <typename Info, typename Use, typename... Views>
Status with_call(const Info &info, const Use &use, const TableView &table, const Views &...views)
{
    const auto numbers = std::make_index_sequence<3 + sizeof...(Views)>();
    return plan::status_of(
        [&] { use(call_of(plan::reporter_of(info), numbers, table.data, table.scales, table.zero_points, views...)); });
}
} // namespace

Status GatherDequantize::infer(const TableView &table, const TensorView &indices, TensorView &dst) const
{
    const auto use = [&](const Call<4> &call)
    { describe(dst, plan::reporter_of(_info), "dst", plan::infer_dequantized(call.tensors, dst.type, _info).dst); };
    return with_call(_info, use, table, indices);
}

Status GatherDequantize::workspace_bytes(const TableView &table, const TensorView &indices, const TensorView &dst,
                                         unsigned int workers, size_t &bytes) const
{
    const auto use = [&](const Call<5> &call)
    {
        bytes = call.workspace_bytes<cpu::DequantizeRecipe>(plan::plan_gather_dequantize(call.tensors, _info), workers);
    };
    return with_call(_info, use, table, indices, dst);
}

Status GatherDequantize::run(const TableView &table, const TensorView &indices, const TensorView &dst,
                             const Context &context) const
{
    const auto use = [&](const Call<5> &call)
    { call.run<cpu::DequantizeRecipe>(plan::plan_gather_dequantize(call.tensors, _info), context); };
    return with_call(_info, use, table, indices, dst);
}

Status GatherReduce::infer(const TableView &table, const TensorView &indices, const TensorView &segments,
                           const TensorView &weights, TensorView &dst, TensorView *winners) const
{
    const auto use = [&](const Call<7> &call)
    {
        const plan::TypedShape result = plan::infer_reduced(call.tensors, dst.type, winners != nullptr, _info).dst;
        if (winners != nullptr)
            describe(*winners, plan::reporter_of(_info), "winners", {result.shape, DataType::S64});
        describe(dst, plan::reporter_of(_info), "dst", result);
    };
    return with_call(_info, use, table, indices, left_out, segments, weights);
}

Status GatherReduce::workspace_bytes(const TableView &table, const TensorView &indices, const TensorView &segments,
                                     const TensorView &weights, const TensorView &dst, const TensorView &winners,
                                     unsigned int workers, size_t &bytes) const
{
    const auto use = [&](const Call<8> &call)
    { bytes = call.workspace_bytes<cpu::SegmentRecipe>(plan::plan_gather_reduce(call.tensors, _info), workers); };
    return with_call(_info, use, table, indices, dst, segments, weights, winners);
}

Status GatherReduce::run(const TableView &table, const TensorView &indices, const TensorView &segments,
                         const TensorView &weights, const TensorView &dst, const TensorView &winners,
                         const Context &context) const
{
    const auto use = [&](const Call<8> &call)
    { call.run<cpu::SegmentRecipe>(plan::plan_gather_reduce(call.tensors, _info), context); };
    return with_call(_info, use, table, indices, dst, segments, weights, winners);
}
}}} // namespace arm_compute::sheaf::op
